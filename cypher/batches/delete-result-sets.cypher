MATCH (:Batch {id: $batch})<-[:STAGED_IN]-(results)
WHERE NOT results.id IN $kept
DETACH DELETE results
