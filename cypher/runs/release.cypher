// Hands a run back unfinished, for any server to take at once.
MATCH (run:Run {id: $id})
SET run.touchedAt = timestamp()
WITH run WHERE run.lease = $lease
REMOVE run.lease, run.leaseUntil, run.waits
