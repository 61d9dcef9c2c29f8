MATCH (batch:Batch {id: $batch})
SET batch.touchedAt = timestamp()
