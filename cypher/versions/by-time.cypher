MATCH (commit:Commit)
WHERE commit.time <= $time AND 0 < commit.number <= $head
RETURN properties(commit) AS commit
ORDER BY commit.time DESC
LIMIT 1
