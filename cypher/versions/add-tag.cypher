// A tag that exists is left where it is; the caller sees which version it names.
MATCH (head:Head {name: 'main'})
SET head.tagsUid = $tagsUid
WITH head
MATCH (commit:Commit {number: toInteger($number)})
MERGE (tag:Tag {key: toLower($name)})
ON CREATE SET tag.name = $name, tag.author = $author, tag.createdAt = $now, tag.number = commit.number
WITH tag
MATCH (named:Commit {number: tag.number})
MERGE (tag)-[:NAMES]->(named)
RETURN tag.name AS name, tag.author AS author, tag.createdAt AS createdAt, tag.number AS number
