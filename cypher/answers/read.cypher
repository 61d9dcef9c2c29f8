MATCH (answer:StoredAnswer {key: $key})
RETURN answer.json AS json
