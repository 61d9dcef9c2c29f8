// The states that only one of two versions holds. Both seeks cost what changed in between, not what the graph holds.
CALL () {
  MATCH (s:State)
  USING INDEX s:State(validTo)
  WHERE $older < s.validTo <= $newer AND s.validFrom <= $older
  RETURN collect([s.key, s.digest, s.retired]) AS older
}
CALL () {
  MATCH (s:State)
  USING INDEX s:State(validFrom)
  WHERE $older < s.validFrom <= $newer AND coalesce(s.validTo > $newer, true)
  RETURN collect([s.key, s.digest, s.retired]) AS newer
}
RETURN older, newer
