CALL () {
  MATCH (call:Call {runId: $id})
  WHERE call.number IS NOT NULL AND ($outcome IS NULL OR call.outcome = $outcome)
  RETURN count(call) AS total
}
RETURN total, COLLECT {
  MATCH (call:Call {runId: $id})
  WHERE call.number IS NOT NULL AND ($outcome IS NULL OR call.outcome = $outcome)
  WITH call ORDER BY call.runId, call.number SKIP toInteger($offset) LIMIT toInteger($limit)
  RETURN properties(call)
} AS rows
