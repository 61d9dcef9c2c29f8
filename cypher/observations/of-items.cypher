UNWIND $keys AS key
MATCH (:Entity {key: 'item:' + key})<-[:OBSERVES]-(o)-[:IN_RESULT_SET]->(results)
WHERE EXISTS { (results)<-[:STATE_OF]-(s) WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true) }
WITH key, o.id AS id ORDER BY id
RETURN key, collect(id) AS value
