MATCH (head:Head {name: 'main'})
MATCH (commit:Commit {number: head.number})
RETURN properties(commit) AS commit, head.tagsUid AS tagsUid
