MERGE (answer:StoredAnswer {key: $key})
SET answer.json = $json
