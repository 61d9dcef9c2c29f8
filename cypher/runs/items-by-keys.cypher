UNWIND $keys AS key
MATCH (item:RunItem {key: key})
RETURN collect(item {.itemId, .value, .failed, .retries}) AS items
