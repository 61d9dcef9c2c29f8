// Most observations of a set differ only in their item, so each kind is sent once, with its items.
MATCH (:Entity {key: 'resultSet:' + $resultSetId})<-[:IN_RESULT_SET]-(o)
RETURN o.condition AS condition, o.family AS family, o.repeat AS repeat, o.outcome AS outcome, o.value AS value,
  o.unverifiedBlock AS unverifiedBlock, o.judges AS judges, o.votes AS votes, collect(o.itemId) AS itemIds
