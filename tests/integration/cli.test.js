import { useServer } from '../support/server.js';

const server = useServer({}, { each: true });
const json = async (...args) => JSON.parse((await server.cli([...args, '--json'])).stdout);

test('query takes an operation as text, from a file or from standard input', async () => {
  const operation = 'query ($ref: String!) { graph { category(ref: $ref) { name } } }';
  expect(await json('query', operation, '-v', '{"ref":"tax"}')).toEqual({
    data: { graph: { category: { name: 'Tax' } } },
  });
  expect((await server.cli(['query'], { input: '{ viewer { role } }', token: null })).stdout).toContain('ANONYMOUS');
  expect((await json('query', 'schema/examples/7-search.graphql')).data.graph.english.totalCount).toBe(0);
});

test('log, diff, tag and revert tell and change the history', async () => {
  await server.mutate('editCategory(ref: "tax", input: { name: "Taxes" }, message: "Plural \\u001b[2J")');
  expect((await server.cli(['tag', 'plural'])).stdout).toBe('Tagged version 2 as plural.\n');
  expect((await server.cli(['log', '-n', '1'])).stdout).toMatch(
    /^Version .*\n +2 .* admin +edit +Plural {2}\[2J +plural\n$/,
  );
  expect((await server.cli(['diff', 'small', 'plural', '--kind', 'category'])).stdout).toContain(
    '~ category  Taxes\n    name: "Tax" → "Taxes"',
  );
  expect(await json('revert', 'plural')).toMatchObject({ changed: true, version: { number: 3 } });
  expect((await json('diff', 'small')).counts).toEqual([]);
  expect((await json('revert', '--to', 'plural')).version.number).toBe(4);
  expect((await json('tag')).map(({ name }) => name)).toEqual(['small', 'plural']);
});

test('keys are made, listed and revoked', async () => {
  const token = (await server.cli(['keys', 'create', 'Lab', '--role', 'curator'])).stdout.trim();
  expect((await server.query('{ viewer { role } }', {}, token)).viewer.role).toBe('CURATOR');
  const [{ id }] = await json('keys');
  await server.cli(['keys', 'revoke', id]);
  expect((await server.cli(['log'], { token })).stderr).toContain('unknown or revoked');
});

test('a failed command says why and exits non-zero', async () => {
  expect(await server.cli(['diff', 'smal'])).toMatchObject({
    code: 1,
    stderr: 'error: Unknown version "smal". Did you mean "small"?\n',
  });
  expect(await server.cli(['tag', 'x'], { token: null })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('RISKGRAPH_TOKEN'),
  });
  expect((await server.cli(['query', 'mutation { removeRisk(ref: "nope") { userErrors { code } } }'])).code).toBe(1);
  expect(await json('revert', '9')).toMatchObject({ errors: [{ code: 'NOT_FOUND' }] });
  await server.stop();
  expect(await server.cli(['log'])).toMatchObject({ code: 1, stderr: expect.stringContaining('Start the server') });
});
