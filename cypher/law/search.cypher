CALL db.index.fulltext.queryNodes($index, $query) YIELD node AS s
WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true)
RETURN collect(s.id) AS ids
