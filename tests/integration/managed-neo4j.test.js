import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import neo4j from 'neo4j-driver';
import { NEO4J_VERSION } from '../../src/graph/managed/download.js';
import { findNeo4j } from '../../src/graph/managed/lock.js';

const root = fs.mkdtempSync(join(tmpdir(), 'riskgraph-managed-'));
const newFolder = () => fs.mkdtempSync(join(root, 'dossier é '));
const owners = [];

afterAll(async () => {
  for (const owner of owners) owner.process.kill('SIGKILL');
  await Promise.all(owners.map((owner) => owner.closed));
  fs.rmSync(root, { recursive: true, force: true, maxRetries: 10 });
});

async function until(condition) {
  while (!(await condition())) await sleep(50);
}

/** Starts a process that owns a Neo4j, in a process group of its own, as a terminal would. */
function start(options, env = {}) {
  const child = spawn(process.execPath, ['tests/support/hold-neo4j.js', JSON.stringify(options)], {
    env: { ...process.env, ...env },
    detached: true,
  });
  const owner = {
    process: child,
    output: '',
    closed: once(child, 'close'),
    async printed(text) {
      await until(() => owner.output.includes(text) || child.stdout.closed);
      expect(owner.output).toContain(text);
    },
    async ready() {
      await owner.printed('ready {');
      return JSON.parse(owner.output.match(/ready (.*)/)[1]);
    },
    async failure() {
      expect(await owner.closed).toEqual([1, null]);
      return owner.output;
    },
  };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (owner.output += text));
  owners.push(owner);
  return owner;
}

async function query({ uri, username, password }, cypher) {
  const driver = neo4j.driver(uri, neo4j.auth.basic(username, password));
  try {
    return (await driver.executeQuery(cypher)).records.map((record) => record.get(0));
  } finally {
    await driver.close();
  }
}

/** Settings under which only these shell scripts are on the PATH, and the cache is empty. */
function withTools(scripts) {
  const folder = newFolder();
  for (const [name, script] of Object.entries(scripts)) {
    fs.writeFileSync(join(folder, name), `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`, { mode: 0o755 });
  }
  return { PATH: folder, JAVA_HOME: '', XDG_CACHE_HOME: newFolder() };
}

const java = (version) => `echo 'openjdk version "${version}"' >&2`;
const maven = (script) => `case "$*" in *--version*) echo 'Apache Maven 3.9.9'; exit;; esac\n${script}`;
const cached = (env) => fs.readdirSync(join(env.XDG_CACHE_HOME, 'riskgraph'));

// Starting Neo4j takes seconds, so one folder goes through everything in turn.
test('a database outlives a crash in set-up, a crash of Neo4j, Ctrl+C and kill -9, and leaves no orphan', async () => {
  const dataDir = newFolder();
  const home = join(dataDir, 'neo4j');
  const notes = 'MATCH (note:Note) RETURN note.text ORDER BY note.text';

  // Both processes die while the store is being created.
  const interrupted = start({ dataDir });
  await until(() => fs.existsSync(join(home, 'data/databases/system')));
  const creator = await findNeo4j(dataDir);
  interrupted.process.kill('SIGSTOP');
  process.kill(creator, 'SIGKILL');
  fs.writeFileSync(join(home, 'data/databases/system/neostore'), 'half written');
  interrupted.process.kill('SIGKILL');
  await interrupted.closed;

  const first = start({ dataDir });
  const server = await first.ready();
  await query(server, 'CREATE (:Note {text: "kept"})');

  // Only this user, on this machine, can reach it.
  expect(await query(server, 'CALL dbms.components() YIELD versions RETURN versions[0]')).toEqual([NEO4J_VERSION]);
  expect(await query(server, 'SHOW SETTINGS "server.bolt.listen_address" YIELD value')).toEqual([
    expect.stringMatching(/^(127\.0\.0\.1|localhost):\d+$/),
  ]);
  await expect(query({ ...server, password: 'neo4j' }, 'RETURN 1')).rejects.toThrow('unauthorized');
  expect(fs.statSync(join(home, 'password')).mode & 0o777).toBe(0o600);
  expect(fs.statSync(home).mode & 0o777).toBe(0o700);
  const pid = await findNeo4j(dataDir);
  expect(String(execFileSync('ps', ['-ww', '-o', 'args=', '-p', pid]))).not.toContain(server.password);

  // A second server is refused, by whichever path it names the folder.
  const link = join(root, 'link');
  fs.symlinkSync(dataDir, link);
  expect(await start({ dataDir: link }).failure()).toContain('is in use by another riskgraph server');

  // Neo4j dies, and comes back at the same address.
  process.kill(pid, 'SIGKILL');
  await first.printed('Neo4j is back');
  expect(await query(server, notes)).toEqual(['kept']);

  // Ctrl+C goes to the whole group, yet the owner can still write.
  process.kill(-first.process.pid, 'SIGINT');
  expect(await first.closed).toEqual([0, null]);
  expect(await findNeo4j(dataDir)).toBeUndefined();

  // A start straight after a hard kill works.
  const second = start({ dataDir });
  await second.ready();
  second.process.kill('SIGKILL');
  await second.closed;
  const third = start({ dataDir });
  expect(await query(await third.ready(), notes)).toEqual(['kept', 'written after Ctrl+C']);

  expect(await findNeo4j(dataDir)).toBeDefined();
  third.process.kill('SIGKILL');
  await until(async () => !(await findNeo4j(dataDir)));

  // A lost password never costs the data.
  fs.rmSync(join(home, 'password'));
  expect(await start({ dataDir }).failure()).toMatch(/password file, .*, is missing/);
  expect(fs.existsSync(join(home, 'data/databases/neo4j/neostore'))).toBe(true);
}, 400_000);

test.each([
  ['Java is missing', {}, /"java" could not be run\. Install Java 17 or later/],
  ['Java is 11', { java: java('11.0.2') }, /Java 11\.0\.2 is too old.*Install Java 17/],
  ['Java is 8', { java: java('1.8.0_402') }, /Java 1\.8\.0_402 is too old/],
  ['Maven is missing', { java: java('21') }, /"mvn" could not be run\. Install it/],
])('says what to do when %s', async (_, scripts, advice) => {
  const output = await start({ dataDir: newFolder() }, withTools(scripts)).failure();
  expect(output).toMatch(advice);
  expect(output).toContain('NEO4J_URI');
});

test('a failed download gives the cause and caches nothing', async () => {
  const mvn = maven('mkdir lib; touch lib/a.jar; echo "[ERROR] Connection reset"; exit 1');
  const env = withTools({ java: java('21'), mvn });
  const output = await start({ dataDir: newFolder() }, env).failure();
  expect(output).toMatch(/could not fetch Neo4j.*settings\.xml.*\n.*Connection reset/);
  expect(cached(env)).toEqual([]);
});

test('two downloads at once leave one whole copy, which needs Maven no more', async () => {
  const waitForBoth = 'until [ $(ls -d ../*.part-*/lib ../neo4j-*/a.jar | wc -l) -ge 2 ]; do sleep 0.05; done';
  const env = withTools({ java: java('21'), mvn: maven(`mkdir lib; touch lib/a.jar; ${waitForBoth}`) });
  const outputs = await Promise.all([1, 2].map(() => start({ dataDir: newFolder() }, env).failure()));
  for (const output of outputs) expect(output).toMatch(/Fetching Neo4j Community.*\nStarting Neo4j/s);
  expect(cached(env)).toEqual([`neo4j-${NEO4J_VERSION}`]);

  fs.rmSync(join(env.PATH, 'mvn'));
  expect(await start({ dataDir: newFolder() }, env).failure()).toMatch(/^Starting Neo4j/);
});

test('a data folder that cannot be made is named', async () => {
  const dataDir = join(newFolder(), 'file');
  fs.writeFileSync(dataDir, '');
  expect(await start({ dataDir }).failure()).toMatch(/^Cannot set up Neo4j's files: .*file.*RISKGRAPH_DATA_DIR/);
});

test('a taken port is named', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  await once(other, 'listening');
  const { port } = other.address();
  const output = await start({ dataDir: newFolder(), port })
    .failure()
    .finally(() => other.close());
  expect(output).toContain(`cannot use port ${port}: it is taken`);
});

test("a start that fails gives Java's own reason", async () => {
  const output = await start({ dataDir: newFolder(), heap: 'lots' }).failure();
  expect(output).toMatch(/Neo4j stopped while starting.*Invalid maximum heap size/s);
});

test('docker-compose.yml names the same Neo4j', () => {
  expect(fs.readFileSync('docker-compose.yml', 'utf8')).toContain(`image: neo4j:${NEO4J_VERSION}-community`);
});
