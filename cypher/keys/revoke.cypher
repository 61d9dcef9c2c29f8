MATCH (key:ApiKey {id: $id})
SET key.revokedAt = coalesce(key.revokedAt, $now)
RETURN key {.id, .name, .role, .createdAt, .revokedAt} AS key
