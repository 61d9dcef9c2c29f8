// The items and conditions of these sets that need not be asked again.
UNWIND $resultSetIds AS id
MATCH (:Entity {key: 'resultSet:' + id})<-[:IN_RESULT_SET]-(o)
WHERE NOT o.outcome IN ['PROVIDER_ERROR', 'JUDGE_ERROR']
RETURN o.condition AS condition, collect(DISTINCT o.itemId) AS itemIds
