// A run stores its progress while it holds its own node's lock.
MATCH (run:Run)
WHERE run.status IN ['QUEUED', 'RUNNING']
SET run.touchedAt = timestamp()
