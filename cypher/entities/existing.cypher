UNWIND $keys AS key
MATCH (:Entity {key: key})<-[:STATE_OF]-(s)
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
RETURN collect(s.id) AS ids
