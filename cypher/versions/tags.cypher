MATCH (tag:Tag)-[:NAMES]->(commit:Commit)
RETURN tag.name AS name, tag.author AS author, tag.createdAt AS createdAt, commit.number AS number
ORDER BY number, name
