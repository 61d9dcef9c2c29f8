UNWIND $keys AS key
MATCH (:Entity {key: 'resultSet:' + key})<-[:IN_RESULT_SET]-(o)
WITH key, o.id AS id ORDER BY id
RETURN key, collect(id) AS value
