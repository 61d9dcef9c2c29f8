CREATE (key:ApiKey)
SET key = $key
