import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import neo4j from 'neo4j-driver';
import { probePort } from '../../../dist/graph/managed/ports.js';

/** Holds the peers and the built data sets, apart from our dependencies. */
export const BENCH_DIR = resolve(process.env.RISKGRAPH_BENCH_DIR || join(homedir(), '.cache', 'riskgraph-bench'));

export const freePort = () => probePort(0);

/** The way into the Neo4j that a server manages in this data folder. */
export function connect(dataDir, port) {
  const env = {
    NEO4J_URI: `bolt://127.0.0.1:${port}`,
    NEO4J_USERNAME: 'neo4j',
    NEO4J_PASSWORD: readFileSync(join(dataDir, 'neo4j', 'password'), 'utf8').trim(),
  };
  const auth = neo4j.auth.basic(env.NEO4J_USERNAME, env.NEO4J_PASSWORD);
  const driver = neo4j.driver(env.NEO4J_URI, auth, { disableLosslessIntegers: true });
  async function cypher(statement, parameters) {
    const session = driver.session({ database: 'neo4j' });
    const { records } = await session.run(statement, parameters).finally(() => session.close());
    return records.map((record) => record.toObject());
  }
  return { env, cypher, close: () => driver.close() };
}
