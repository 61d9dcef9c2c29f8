MATCH (n:!Restoring&!Head&!Lock&!Migration&!ApiKey)
CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS
