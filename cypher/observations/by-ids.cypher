UNWIND $keys AS key
MATCH (o:Observation {id: key})
RETURN key, properties(o) AS value
