MATCH (n:Restoring)
CALL (n) { SET n:$(n.restoringLabels) } IN TRANSACTIONS OF 5000 ROWS
