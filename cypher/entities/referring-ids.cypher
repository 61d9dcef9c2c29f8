UNWIND $keys AS key
MATCH (:Entity {key: key})<-[:$($type)]-(s)
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
WITH key, s.id AS id ORDER BY id
RETURN key, collect(id) AS value
