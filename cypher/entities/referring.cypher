UNWIND $keys AS key
MATCH (:Entity {key: key})<-[:$($type)]-(s)
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
WITH key, s ORDER BY s.id
RETURN key, collect(properties(s)) AS value
