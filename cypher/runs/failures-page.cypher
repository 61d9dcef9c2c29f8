// A failure from before the last retry is about to be done again, or no longer belongs to the run.
MATCH (item:RunItem)
WHERE item.key STARTS WITH $prefix AND item.failed AND item.retries = $retries
WITH item ORDER BY item.key
WITH collect(item) AS items
RETURN size(items) AS total,
  [item IN items[toInteger($offset)..toInteger($offset + $limit)] | item {.step, .itemId, .message, .detail}] AS rows
