import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * Starts one Neo4j for the whole test run. To reuse a server between runs, set TEST_NEO4J_URI, TEST_NEO4J_USERNAME and
 * TEST_NEO4J_PASSWORD. The tests erase that database, which is why they never read NEO4J_URI.
 */
export default async function startNeo4j() {
  if (process.env.TEST_NEO4J_URI) return;
  const { startManagedNeo4j } = await import('../../dist/graph/managed/server.js');
  const dataDir = mkdtempSync(join(tmpdir(), 'riskgraph-test-'));
  process.once('exit', () => rmSync(dataDir, { recursive: true, force: true }));
  const neo4j = await startManagedNeo4j({ dataDir, log: (line) => process.stderr.write(`${line}\n`) });
  process.env.TEST_NEO4J_URI = neo4j.uri;
  process.env.TEST_NEO4J_USERNAME = neo4j.username;
  process.env.TEST_NEO4J_PASSWORD = neo4j.password;
  globalThis.testNeo4j = neo4j;
}
