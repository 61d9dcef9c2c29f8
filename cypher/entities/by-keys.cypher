UNWIND $keys AS key
MATCH (:Entity {key: key})<-[:STATE_OF]-(s)
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
RETURN key, properties(s) AS value
