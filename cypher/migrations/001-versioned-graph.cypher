CREATE CONSTRAINT entity_key IF NOT EXISTS FOR (n:Entity) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT commit_number IF NOT EXISTS FOR (n:Commit) REQUIRE n.number IS UNIQUE;
CREATE CONSTRAINT commit_uid IF NOT EXISTS FOR (n:Commit) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT head_name IF NOT EXISTS FOR (n:Head) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT lock_name IF NOT EXISTS FOR (n:Lock) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT migration_number IF NOT EXISTS FOR (n:Migration) REQUIRE n.number IS UNIQUE;
CREATE CONSTRAINT tag_key IF NOT EXISTS FOR (n:Tag) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT batch_id IF NOT EXISTS FOR (n:Batch) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT observation_id IF NOT EXISTS FOR (n:Observation) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT run_id IF NOT EXISTS FOR (n:Run) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT api_key_hash IF NOT EXISTS FOR (n:ApiKey) REQUIRE n.hash IS UNIQUE;

CREATE INDEX commit_time IF NOT EXISTS FOR (n:Commit) ON (n.time);
CREATE INDEX commit_seed_pack IF NOT EXISTS FOR (n:Commit) ON (n.seedPack);
CREATE INDEX state_valid_from IF NOT EXISTS FOR (n:State) ON (n.validFrom);
CREATE INDEX state_valid_to IF NOT EXISTS FOR (n:State) ON (n.validTo);
CREATE INDEX state_batch IF NOT EXISTS FOR (n:State) ON (n.batch);

// One analyser stems English; the other matches Chinese, Japanese and Korean by pairs of characters.
// Their fields must differ, or Neo4j takes the second index for the first and skips it.
CREATE FULLTEXT INDEX clause_words IF NOT EXISTS FOR (n:ClauseState)
ON EACH [n.citation, n.summary, n.localSummary, n.quote, n.englishText, n.binds]
OPTIONS { indexConfig: { `fulltext.analyzer`: 'english' } };
CREATE FULLTEXT INDEX clause_cjk IF NOT EXISTS FOR (n:ClauseState)
ON EACH [n.citation, n.summary, n.localSummary, n.quote, n.englishText]
OPTIONS { indexConfig: { `fulltext.analyzer`: 'cjk' } };
