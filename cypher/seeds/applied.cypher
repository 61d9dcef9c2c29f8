MATCH (commit:Commit)
WHERE commit.seedPack IS NOT NULL
RETURN commit.seedPack AS pack, commit.number AS number
