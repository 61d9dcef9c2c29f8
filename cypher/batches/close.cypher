// Runs in the transaction that publishes the batch. No row comes back if a sweep has claimed it.
MATCH (batch:Batch {id: $batch})
SET batch.touchedAt = timestamp()
WITH batch WHERE batch.abandoned IS NULL
DETACH DELETE batch
RETURN true AS closed
