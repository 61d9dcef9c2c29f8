MATCH (s:$($stateLabel))
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
WITH s ORDER BY s.id
RETURN collect(properties(s)) AS states
