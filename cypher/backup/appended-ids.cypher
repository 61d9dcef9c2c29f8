// These are many or large and are never deleted, so knowing which exist is enough to copy them later.
MATCH (n:Call|RunItem|Document|Passage)
RETURN collect(id(n)) AS ids
