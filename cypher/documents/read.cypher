MATCH (document:Document {sha256: $sha256})
RETURN document {.title, .language, .mediaType, .size, .text, .outline} AS document
