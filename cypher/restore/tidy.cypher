MATCH (n:Restoring)
CALL (n) { REMOVE n:Restoring, n.restoringLabels } IN TRANSACTIONS OF 5000 ROWS
