MATCH (key:ApiKey)
RETURN key {.id, .name, .role, .createdAt, .revokedAt} AS key
ORDER BY key.createdAt
