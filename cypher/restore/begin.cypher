// The point of no return. From here, any server can finish the restore from what the database holds.
MATCH (head:Head {name: 'main'})
SET head.restoreStep = 'REPLACE', head.era = $era, head.restoredNumber = $number, head.restoredFormat = $format
