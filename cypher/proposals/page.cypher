CALL () {
  MATCH (:Run {id: $runId})-[made:PROPOSED]->(proposal)
  WHERE $stage IS NULL OR made.stage = $stage
  RETURN proposal
  UNION
  MATCH (proposal:Proposal)
  WHERE $runId IS NULL
  RETURN proposal
}
WITH proposal
WHERE ($kind IS NULL OR proposal.kind = $kind) AND ($status IS NULL OR proposal.status = $status)
  AND ($suggestion IS NULL OR proposal.suggestion = $suggestion)
WITH proposal ORDER BY proposal.createdAt, proposal.position, proposal.id
WITH collect(proposal) AS proposals
RETURN size(proposals) AS total,
  [proposal IN proposals[toInteger($offset)..toInteger($offset + $limit)] | properties(proposal)] AS rows
