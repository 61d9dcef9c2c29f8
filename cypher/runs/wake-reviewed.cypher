// Queues the runs whose last stage has no proposal left to decide.
MATCH (run:Run {status: 'WAITING_FOR_REVIEW'})
WHERE NOT (run)-[:PROPOSED {stage: run.stage}]->(:Proposal {status: 'PENDING'})
WITH run, run.stops AS stops
SET run.touchedAt = timestamp()
WITH run WHERE run.status = 'WAITING_FOR_REVIEW' AND run.stops = stops
SET run.status = 'QUEUED'
REMOVE run.reason, run.detail, run.stoppedAt
