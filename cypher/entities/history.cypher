UNWIND $keys AS key
MATCH (:Entity {key: key})<-[:STATE_OF]-(s)
WHERE s.validFrom <= $at
WITH key, s ORDER BY s.validFrom
RETURN key, collect(properties(s)) AS value
