CREATE CONSTRAINT stored_answer_key IF NOT EXISTS FOR (n:StoredAnswer) REQUIRE n.key IS UNIQUE;
