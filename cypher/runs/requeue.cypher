MATCH (run:Run {id: $id})
SET run.touchedAt = timestamp()
WITH run WHERE run.status = $status AND run.stops = $stops
SET run += $changes, run.status = 'QUEUED'
REMOVE run.reason, run.detail, run.stoppedAt
RETURN properties(run) AS run
