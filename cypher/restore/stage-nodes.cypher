// Without their own labels, no query finds these and no constraint binds them.
UNWIND $rows AS row
CREATE (n:Restoring)
SET n = row.properties, n.restoringLabels = row.labels
RETURN collect(id(n)) AS ids
