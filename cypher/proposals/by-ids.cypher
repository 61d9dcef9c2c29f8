UNWIND $ids AS id
MATCH (proposal:Proposal {id: id})
RETURN collect(properties(proposal)) AS list
