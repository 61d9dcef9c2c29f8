// Writers take turns by locking the head. `earlier` is this very commit, if an attempt whose reply was lost made it.
MATCH (head:Head {name: 'main'})
SET head.lockedAt = timestamp()
WITH head
MATCH (commit:Commit {number: head.number})
OPTIONAL MATCH (earlier:Commit {uid: $uid})
RETURN properties(commit) AS commit, head.tagsUid AS tagsUid, properties(earlier) AS earlier
