// Stores nothing unless the set is new or staged in this batch: a published set never changes.
MATCH (batch:Batch {id: $batch})
WHERE batch.abandoned IS NULL
MERGE (results:Entity {key: 'resultSet:' + $resultSetId})
ON CREATE SET results:ResultSet, results.id = $resultSetId
WITH batch, results
WHERE (results)-[:STAGED_IN]->(batch) OR NOT (results)--()
MERGE (results)-[:STAGED_IN]->(batch)
WITH results
CALL (results) {
  UNWIND $rows AS row
  MERGE (item:Entity {key: 'item:' + row.itemId})
  MERGE (o:Observation {id: row.id})
  SET o = row
  WITH o, item, results WHERE NOT (o)-[:OBSERVES]->()
  CREATE (item)<-[:OBSERVES]-(o)-[:IN_RESULT_SET]->(results)
}
RETURN true AS accepted
