MATCH (:Tag {key: $key})-[:NAMES]->(commit:Commit)
RETURN properties(commit) AS commit
