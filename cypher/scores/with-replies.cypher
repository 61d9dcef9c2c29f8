MATCH (:Entity {key: 'resultSet:' + $resultSetId})<-[:IN_RESULT_SET]-(o)
WHERE o.reply <> ''
RETURN collect(o.id) AS ids
