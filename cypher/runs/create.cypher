// Merges, so that servers which start the same scheduled run make one.
MERGE (run:Run {id: $run.id})
ON CREATE SET run = $run
RETURN properties(run) AS run
