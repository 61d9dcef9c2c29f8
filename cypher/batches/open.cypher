MERGE (batch:Batch {id: $batch})
ON CREATE SET batch.durable = $durable
SET batch.touchedAt = timestamp()
