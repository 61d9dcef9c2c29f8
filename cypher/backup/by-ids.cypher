UNWIND $ids AS id
MATCH (n) WHERE id(n) = id
RETURN id, labels(n) AS labels, properties(n) AS properties,
  [(n)-[r]->(target) | [type(r), id(target), properties(r)]] AS links
