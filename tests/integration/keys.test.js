import { cypher } from '../support/database.js';
import { startServer, useServer } from '../support/server.js';

const server = useServer();
const codeOf = async (...request) => (await server.post(...request)).errors?.[0].extensions.code;

test('restricted text reaches a researcher and nobody below, even once it is cached', async () => {
  const everything = `{
    graph { item(ref: "tax-en") { text hasText history { nodes { after fields { after } } } observations { nodes { reply verdicts { reasoning } } } } }
    forwards: diff(from: "0") { changes(kind: ITEM, first: 1) { nodes { label after fields { after } } } }
    backwards: diff(from: "1", to: "0") { changes(kind: ITEM, first: 1) { nodes { before fields { before } } } } }`;
  const seenBy = async (token) =>
    JSON.stringify(await server.query(everything, {}, token)).match(/Placeholder/g)?.length ?? 0;
  expect(await seenBy(await server.keyFor('RESEARCHER'))).toBe(9);
  expect(await seenBy(null)).toBe(0);
});

test('each role can do its own work and no more', async () => {
  const tokens = [
    null,
    await server.keyFor('RESEARCHER'),
    await server.keyFor('CURATOR'),
    await server.keyFor('ADMIN'),
  ];
  const outcomes = (operation) => Promise.all(tokens.map((token) => codeOf(operation, {}, token)));
  expect(await outcomes('mutation { addRisk(input: { name: "X" }) { changed } }')).toEqual([
    'UNAUTHENTICATED',
    'FORBIDDEN',
    undefined,
    undefined,
  ]);
  expect(await outcomes('{ keys { id } }')).toEqual(['UNAUTHENTICATED', 'FORBIDDEN', 'FORBIDDEN', undefined]);
});

test('a key is stored as a hash, and stops working once revoked', async () => {
  const { token, key } = await server.mutate('createKey(name: "Lab", role: CURATOR)', 'token key { id }');
  expect(JSON.stringify(await cypher('MATCH (key:ApiKey) RETURN properties(key)'))).not.toContain(token);
  expect((await server.query('{ viewer { name role } }', {}, token)).viewer).toEqual({ name: 'Lab', role: 'CURATOR' });
  await server.mutate(`revokeKey(id: "${key.id}")`);
  expect(await server.post('{ viewer { name } }', {}, token)).toMatchObject({
    status: 401,
    errors: [{ extensions: { code: 'UNAUTHENTICATED' } }],
  });
});

test('with anonymous reads off, only the health checks and GraphiQL answer without a key', async () => {
  const closed = await startServer({ keepData: true, env: { RISKGRAPH_ANONYMOUS_READS: 'false' } });
  try {
    const status = async (path, headers) =>
      (await fetch(closed.url + path, { headers, method: 'GET' }).then(async (it) => (await it.text(), it))).status;
    expect((await closed.post('{ log { totalCount } }', {}, null)).status).toBe(401);
    expect(await status('/graphql?query={log{totalCount}}', { accept: 'text/html' })).toBe(401);
    expect(
      await Promise.all([status('/healthz'), status('/readyz'), status('/graphql', { accept: 'text/html' })]),
    ).toEqual([200, 200, 200]);
    expect((await closed.post('{ log { totalCount } }')).status).toBe(200);
  } finally {
    await closed.stop();
  }
});
