UNWIND $keys AS key
MATCH (item:RunItem {key: key})
RETURN collect(properties(item)) AS list
