MATCH (batch:Batch {id: $batch})
DETACH DELETE batch
