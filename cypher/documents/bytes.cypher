MATCH (document:Document {sha256: $sha256})
RETURN document.base64 AS base64
