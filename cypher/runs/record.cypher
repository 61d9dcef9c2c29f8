// Stores a group of results with the progress that counts them, and renews the lease. Does nothing once it is lost.
MATCH (run:Run {id: $id})
SET run.touchedAt = timestamp()
WITH run WHERE run.lease = $lease
SET run += $progress, run.leaseUntil = timestamp() + $leaseMs,
  run.crashes = CASE WHEN size($calls) + size($items) > 0 THEN 0 ELSE run.crashes END
FOREACH (row IN $calls | MERGE (call:Call {id: row.id}) SET call = row)
FOREACH (row IN $items | MERGE (item:RunItem {key: row.key}) SET item = row)
WITH run
CALL (run) {
  UNWIND $proposals AS row
  MERGE (proposal:Proposal {id: row.id})
  ON CREATE SET proposal.status = 'PENDING', proposal.createdAt = row.createdAt, proposal.position = row.position
  SET proposal.touchedAt = timestamp()
  MERGE (run)-[:PROPOSED {stage: row.stage}]->(proposal)
  WITH proposal, row WHERE proposal.status = 'PENDING'
  SET proposal += row.content, proposal.runId = run.id
}
RETURN coalesce(run.cancelRequested, false) AS cancelRequested
