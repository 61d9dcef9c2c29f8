UNWIND $ids AS id
MATCH (run:Run {id: id})
RETURN collect(properties(run)) AS list
