MERGE (m:Migration {number: toInteger($number)})
ON CREATE SET m.name = $name, m.appliedAt = toString(datetime())
