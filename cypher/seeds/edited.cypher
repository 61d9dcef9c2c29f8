// Which of these entities a commit other than a seed pack has written or removed.
UNWIND $keys AS key
MATCH (:Entity {key: key})<-[:STATE_OF]-(s)
UNWIND [s.validFrom, s.validTo] AS number
MATCH (commit:Commit {number: number})
WHERE commit.seedPack IS NULL
RETURN collect(DISTINCT key) AS keys
