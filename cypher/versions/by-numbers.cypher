UNWIND $keys AS key
MATCH (commit:Commit {number: toInteger(key)})
RETURN key, properties(commit) AS value
