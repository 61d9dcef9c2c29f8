UNWIND $keys AS key
MATCH (:Entity {key: key})<-[:STATE_OF]-(s)
WHERE s.validFrom > $since OR s.validTo > $since
RETURN key, max(coalesce(s.validTo, s.validFrom)) AS version
LIMIT 100
