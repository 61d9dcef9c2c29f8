MATCH (key:ApiKey {hash: $hash})
WHERE key.revokedAt IS NULL
RETURN key {.id, .name, .role, .createdAt} AS key
