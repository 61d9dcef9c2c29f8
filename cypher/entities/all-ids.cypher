MATCH (s:$($stateLabel))
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
WITH s.id AS id ORDER BY id
RETURN collect(id) AS ids
