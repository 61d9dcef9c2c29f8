// Runs that nobody holds: the queued, and those whose holder has stopped renewing its lease.
MATCH (run:Run)
WHERE run.status IN ['QUEUED', 'RUNNING'] AND coalesce(run.leaseUntil, 0) < timestamp()
RETURN run.id AS id, run.claims AS claims
ORDER BY run.createdAt
