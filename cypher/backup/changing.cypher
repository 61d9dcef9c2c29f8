// Every node that may still change, which is any whose label is not named here, so a new label needs no edit.
// A stored answer is made again when it is needed.
// The last five belong to the database itself, and a batch that is not durable dies with its import.
MATCH (n:!Entity&!State&!Observation&!Call&!RunItem&!Document&!Passage&!StoredAnswer&!Head&!Lock&!Migration&!ApiKey&!Restoring)
WHERE NOT (n:Batch AND (NOT n.durable OR n.abandoned IS NOT NULL))
RETURN id(n) AS id, labels(n) AS labels, properties(n) AS properties,
  [(n)-[r]->(target) | [type(r), id(target), properties(r)]] AS links,
  [(source:Entity)-[r]->(n) | [id(source), type(r), properties(r)]] AS fromEntities
