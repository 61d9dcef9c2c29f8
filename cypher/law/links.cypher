// Every link from a clause to a category, with what a subset's filter can ask of it.
MATCH (link:ClauseCategoryState)-[:CLAUSE_CATEGORY_SOURCE]->()<-[:STATE_OF]-(clause)-[:CLAUSE_POLICY]->()<-[:STATE_OF]-(policy)
WHERE all(s IN [link, clause, policy] WHERE s.validFrom <= $at AND coalesce(s.validTo > $at, true))
WITH link, clause, policy ORDER BY link.id
WITH collect([link.sourceId, link.targetId, link.origin, policy.id, clause.grounding, clause.effect, clause.effective]) AS list
UNWIND range(0, size(list) - 1, 250) AS n
RETURN list[n..n + 250] AS part
