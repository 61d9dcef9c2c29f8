CALL db.index.fulltext.queryNodes($index, $query) YIELD node AS passage
WHERE passage.sha256 IN $hashes
RETURN collect(passage.sha256 + ' ' + toInteger(passage.position)) AS ids
