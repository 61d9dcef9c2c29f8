UNWIND $keys AS key
MATCH (run:Run {id: key})
RETURN key, properties(run) AS value
