MATCH (:Batch {id: $batch})<-[:STAGED_IN]-(results)
RETURN results.id AS id, COUNT { (results)<-[:IN_RESULT_SET]-() } AS size
ORDER BY id
