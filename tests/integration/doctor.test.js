import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { lockFolder } from '../../src/graph/managed/lock.js';
import { cypher, neo4jEnv } from '../support/database.js';
import { useServer } from '../support/server.js';

const server = useServer();

const settings = (env) => ({
  NEO4J_URI: '',
  RISKGRAPH_URL: '',
  RISKGRAPH_PORT: '0',
  RISKGRAPH_DATA_DIR: join(server.folder, 'new'),
  ...env,
});

/** What each check said, with the failed ones apart. */
async function doctor(env) {
  const { code, stdout } = await server.cli(['doctor', '--json'], { env: settings(env) });
  const { ok, checks } = JSON.parse(stdout);
  const details = (list) => Object.fromEntries(list.map(({ name, detail }) => [name, detail]));
  const failed = details(checks.filter((check) => !check.ok));
  expect([ok, code]).toEqual(Object.keys(failed).length ? [false, 1] : [true, 0]);
  return { said: details(checks), failed };
}

test('a machine that can run the server passes, and is left as it was', async () => {
  const { code, stdout } = await server.cli(['doctor'], { env: settings() });
  expect(stdout).toMatch(/^java +ok +\d+/m);
  expect(stdout).toMatch(/^server +ok +not running/m);
  expect(code).toBe(0);
  expect(existsSync(join(server.folder, 'new'))).toBe(false);
});

test('every problem is listed at once', async () => {
  const file = join(server.folder, 'file');
  writeFileSync(file, '');
  const { failed } = await doctor({
    PATH: server.folder,
    JAVA_HOME: '',
    XDG_CACHE_HOME: file,
    RISKGRAPH_DATA_DIR: file,
  });
  expect(failed).toEqual({
    java: expect.stringContaining('Install Java'),
    maven: expect.stringContaining('install maven'),
    cache: expect.stringContaining('is not a folder. Set XDG_CACHE_HOME'),
    data: expect.stringContaining('is not a folder. Set RISKGRAPH_DATA_DIR'),
  });
});

test('a bad setting is named', async () => {
  const { failed } = await doctor({ RISKGRAPH_NEO4J_HEAP: 'lots' });
  expect(failed).toEqual({ settings: 'RISKGRAPH_NEO4J_HEAP: Expected a size such as 512m or 4g' });
});

test('a data folder in use fails', async () => {
  const unlock = await lockFolder(server.folder);
  const { failed } = await doctor({ RISKGRAPH_DATA_DIR: server.folder }).finally(unlock);
  expect(failed).toEqual({ data: expect.stringContaining('is in use') });
});

test('a running server and its Neo4j are found, by a routing address too', async () => {
  const NEO4J_URI = neo4jEnv().NEO4J_URI.replace('bolt', 'neo4j');
  const { said, failed } = await doctor({ ...neo4jEnv(), NEO4J_URI, RISKGRAPH_PORT: new URL(server.url).port });
  expect(failed).toEqual({});
  expect(said).toMatchObject({ neo4j: expect.stringMatching(/^\d+\.\d+/), server: `ready at ${server.url}` });
  expect(said.java).toBeUndefined();
});

test('a wrong password and a newer format are told apart', async () => {
  expect((await doctor({ ...neo4jEnv(), NEO4J_PASSWORD: 'wrong' })).failed.neo4j).toContain('NEO4J_PASSWORD');
  await cypher('CREATE (:Migration {number: 999})');
  const { failed } = await doctor(neo4jEnv()).finally(() => cypher('MATCH (m:Migration {number: 999}) DELETE m'));
  expect(failed.neo4j).toContain('has format 999');
});

test('another program is not taken for riskgraph or for Neo4j, and serve says so before starting anything', async () => {
  const other = createServer((_, response) => response.end('{}')).listen(0, '127.0.0.1');
  await once(other, 'listening');
  const { port } = other.address();
  const RISKGRAPH_PORT = String(port);
  const [{ failed }, served] = await Promise.all([
    doctor({ RISKGRAPH_PORT, RISKGRAPH_URL: `http://127.0.0.1:${port}`, NEO4J_URI: `bolt://127.0.0.1:${port}` }),
    server.cli(['serve'], { env: settings({ RISKGRAPH_PORT }) }),
  ]).finally(() => other.close());
  const taken = `Cannot listen on 127.0.0.1:${port}: something else is using it. Set RISKGRAPH_PORT or RISKGRAPH_HOST to another.`;
  expect(failed).toEqual({
    port: taken,
    server: expect.stringContaining('No riskgraph server answers'),
    neo4j: expect.stringContaining('Cannot use Neo4j'),
  });
  expect(served).toMatchObject({ code: 1, stderr: `error: ${taken}\n` });
});
