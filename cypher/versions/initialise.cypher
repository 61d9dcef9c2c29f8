// Version 0 is the empty graph.
MERGE (head:Head {name: 'main'})
ON CREATE SET head.number = 0, head.tagsUid = $commit.uid
MERGE (commit:Commit {number: 0})
ON CREATE SET commit += $commit
