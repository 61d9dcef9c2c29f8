MATCH (s:ItemState)
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
RETURN collect(DISTINCT s.language) AS languages, collect(DISTINCT s.variant) AS variants
