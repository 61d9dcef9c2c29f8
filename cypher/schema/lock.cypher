// Writing the node locks it until the transaction ends.
MERGE (lock:Lock {name: $name})
SET lock.takenAt = timestamp()
