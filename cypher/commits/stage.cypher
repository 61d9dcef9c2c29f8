// A staged state has no validFrom, so no version holds it.
UNWIND $rows AS row
MERGE (entity:Entity {key: row.state.key})
SET entity:$($label), entity.id = row.state.id
CREATE (s:State:$($stateLabel))-[:STATE_OF]->(entity)
SET s = row.state, s.batch = $batch
WITH s, row
UNWIND row.references AS reference
MERGE (target:Entity {key: reference[1]})
CREATE (s)-[:$(reference[0])]->(target)
