MATCH (s:$($stateLabel))
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
RETURN collect([s.id, s.digest]) AS digests
