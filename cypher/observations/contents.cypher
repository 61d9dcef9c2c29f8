MATCH (:Entity {key: 'resultSet:' + $resultSetId})<-[:IN_RESULT_SET]-(o)
RETURN count(o) AS size, collect(DISTINCT o.itemId) AS itemIds
