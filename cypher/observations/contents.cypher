MATCH (:Entity {key: 'resultSet:' + $resultSetId})<-[:IN_RESULT_SET]-(o)
WITH count(o) AS size, collect(DISTINCT o.itemId) AS list
UNWIND range(0, size(list), 2000) AS n
RETURN size, list[n..n + 2000] AS itemIds
