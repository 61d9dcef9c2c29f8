CREATE CONSTRAINT document_sha256 IF NOT EXISTS FOR (n:Document) REQUIRE n.sha256 IS UNIQUE;
CREATE CONSTRAINT memo_key IF NOT EXISTS FOR (n:Memo) REQUIRE (n.scope, n.name) IS UNIQUE;

CREATE INDEX passage_document IF NOT EXISTS FOR (n:Passage) ON (n.sha256);
CREATE INDEX memo_scope IF NOT EXISTS FOR (n:Memo) ON (n.scope);

// As for clauses, the two analysers need different fields.
CREATE FULLTEXT INDEX passage_words IF NOT EXISTS FOR (n:Passage) ON EACH [n.citation, n.text, n.provision]
OPTIONS { indexConfig: { `fulltext.analyzer`: 'english' } };
CREATE FULLTEXT INDEX passage_cjk IF NOT EXISTS FOR (n:Passage) ON EACH [n.citation, n.text]
OPTIONS { indexConfig: { `fulltext.analyzer`: 'cjk' } };
