// The result sets that observe anything that has ever been an item of the suite, or of a benchmark that it holds whole.
UNWIND $holders AS holder
MATCH (:Entity {key: holder})<-[:ITEM_SUITE|ITEM_BENCHMARK]-()-[:STATE_OF]->(item)
WITH DISTINCT item
MATCH (item)<-[:OBSERVES]-()-[:IN_RESULT_SET]->(results)
RETURN collect(DISTINCT results.id) AS ids
