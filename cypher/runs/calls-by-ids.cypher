UNWIND $ids AS id
MATCH (call:Call {id: id})
RETURN collect(properties(call)) AS list
