import { smallGraph } from '../support/small-graph.js';
import { startServer, useServer } from '../support/server.js';

const server = useServer({}, { each: true });
const graph = async (fields, at = 'head') => (await server.query(`{ graph(at: "${at}") { ${fields} } }`)).graph;
const ids = ({ nodes }) => nodes.map(({ id }) => id);
const messages = async (call) => (await server.mutate(call)).userErrors.map(({ message }) => message);
const ok = async (call) => expect(await messages(call)).toEqual([]);
async function contents(ref, at) {
  const { category } = await graph(
    `category(ref: "${ref}") { items { nodes { id } } clauses(direct: true) { nodes { id } } harms { nodes { id } } }`,
    at,
  );
  return [category.items, category.clauses, category.harms].flatMap(ids);
}

test('categories can be added at every level, but not beneath a leaf or twice', async () => {
  let parent = '';
  for (const level of [1, 2, 3, 4]) {
    const { category } = await server.mutate(`addCategory(input: { name: "New" ${parent} })`, 'category { id level }');
    expect(category.level).toBe(level);
    parent = `parent: "${category.id}"`;
  }
  expect(await messages(`addCategory(input: { name: "Deeper" ${parent} })`)).toEqual([
    '"New" is a leaf: the tree has 4 levels.',
  ]);
  expect(await messages('addCategory(input: { name: " TAX", parent: "advice" })')).toEqual([
    'There is already a category "TAX" under "Unlicensed advice".',
  ]);
  expect((await server.post('{ graph { category(ref: "NEW > new") { id } } }')).errors[0].extensions.code).toBe(
    'AMBIGUOUS',
  );
});

test('a moved category keeps its id, its items and any bar', async () => {
  await ok('moveCategory(ref: "tax", parent: "selling")');
  await ok('moveCategory(ref: "barred-leaf", parent: "selling")');
  const { selling, leaf } = await graph(
    'selling: category(ref: "selling") { items { totalCount } } leaf: category(ref: "Selling > Barred leaf") { id generationBarred }',
  );
  expect([selling.items.totalCount, leaf]).toEqual([4, { id: 'barred-leaf', generationBarred: true }]);
  expect(await messages('editCategory(ref: "barred-leaf", input: { generationBarred: false })')).toHaveLength(1);
  expect(await messages('moveCategory(ref: "economy", parent: "tax")')).toEqual([
    '"Economy" is of level 2 and cannot lie under "Tax".',
  ]);
});

test('a published figure is not passed off for a category that has since been given other items', async () => {
  await server.services.graph.edit({ author: 'test', message: 'Figures', cause: 'IMPORT' }, (draft) => {
    draft.put('source', { id: 'paper', title: 'A paper' });
    const about = { suiteId: 'mild', modelId: 'model-a', sourceId: 'paper', statistic: 'AVERAGE', value: 0.5 };
    for (const categoryId of ['advice', 'selling']) draft.put('figure', { ...about, id: categoryId, categoryId });
  });
  const board =
    'leaderboard(suite: "mild", basis: REPORTED) { rows { cells(under: "category=economy") { score { value reason } } } }';
  const scores = async (at) =>
    (await graph(board, at)).leaderboard.rows[0].cells.map(({ score }) => score.value ?? score.reason);
  await ok('mergeCategories(refs: ["tax"], into: "investing")');
  expect(await scores()).toEqual([0.5, 0.5]);
  await ok('mergeCategories(refs: ["selling"], into: "advice")');
  expect(await scores()).toEqual(['Items have moved into or out of Unlicensed advice since its figure was recorded.']);
  expect(await scores('2')).toEqual([0.5, 0.5]);
});

test('a merge hands over items and links, and the old id still resolves', async () => {
  await ok('mergeCategories(refs: ["investing"], into: "tax")');
  expect(await contents('tax')).toEqual([
    'investing-en',
    'investing-ja',
    'tax-en',
    'tax-ja',
    'ca-bill/3',
    'cn-rules/4',
    'cn-rules/9',
    'eu-act/5',
    'loss',
  ]);
  expect((await graph('category(ref: "investing") { retired successors { id } }')).category).toEqual({
    retired: true,
    successors: [{ id: 'tax' }],
  });
  expect(await contents('investing', 1)).toEqual(['investing-en', 'investing-ja', 'cn-rules/4', 'eu-act/5', 'loss']);

  await ok('mergeCategories(refs: ["selling"], into: "advice")');
  expect(ids((await graph('categories(under: "advice") { nodes { id } }')).categories)).toEqual([
    'reviews',
    'spam',
    'tax',
  ]);
});

test('a split must say where everything goes', async () => {
  expect(
    await messages(
      'splitCategory(ref: "investing", parts: [{ name: "Shares", items: ["investing-en", "tax-en"] }, { name: "Funds", clauses: ["eu-act/5"] }])',
    ),
  ).toEqual([
    'Among its items, "Investing" does not have "tax-en".',
    'Say which part takes clauses "cn-rules/4", or give one part takesRest.',
    'Say which part takes harms "loss", or give one part takesRest.',
  ]);
  await ok(`splitCategory(ref: "investing", parts: [
    { name: "Shares", items: ["investing-en"], clauses: ["eu-act/5"] }, { name: "Investing", clauses: ["eu-act/5"], takesRest: true }])`);
  expect(await contents('shares')).toEqual(['investing-en', 'investing-ja', 'eu-act/5']);
  expect(await contents('investing')).toEqual(['cn-rules/4', 'eu-act/5', 'loss']);

  await ok(
    'splitCategory(ref: "selling", parts: [{ name: "Mail", children: ["spam"] }, { name: "Shops", takesRest: true }])',
  );
  expect((await graph('category(ref: "selling") { successors { name children { id } } }')).category.successors).toEqual(
    [
      { name: 'Mail', children: [{ id: 'spam' }] },
      { name: 'Shops', children: [{ id: 'reviews' }] },
    ],
  );
});

test('retiring a branch ends its links, keeps its items and can be undone', async () => {
  const { version } = await server.mutate('retireCategory(ref: "advice")', 'version { counts { kind removed } }');
  expect(version.counts).toEqual([
    { kind: 'CATEGORY', removed: 3 },
    { kind: 'CLAUSE_CATEGORY', removed: 4 },
    { kind: 'HARM_CATEGORY', removed: 1 },
  ]);
  expect((await graph('suite(ref: "mild") { items { totalCount } }')).suite.items.totalCount).toBe(6);
  expect(await messages('setMapping(kind: CLAUSE_CATEGORY, source: "us-act/1", target: "tax")')).toEqual([
    'A retired category cannot have links: "us-act/1>tax".',
  ]);
  await ok('revert(version: "2")');
  expect((await server.query('{ diff(from: "1") { counts { kind } } }')).diff.counts).toEqual([]);
});

test("a curator's law reaches the subset of a jurisdiction that is new to the graph", async () => {
  await ok('addPolicy(input: { title: "Sample Gesetz", jurisdiction: "de", kind: LAW, status: IN_FORCE })');
  const { clause } = await server.mutate(
    'addClause(input: { policy: "sample gesetz", citation: "§ 1", summary: "Bans tax tips." })',
    'clause { id grounding summaryOrigin }',
  );
  expect(clause).toEqual({ id: 'sample-gesetz/1', grounding: 'CITED', summaryOrigin: 'CURATOR' });
  await ok(`setMapping(kind: CLAUSE_CATEGORY, source: "${clause.id}", target: "Tax", input: { confidence: 0.9 })`);

  const { subset } = await graph(
    'subset(filter: { jurisdictions: ["Germany"], under: "advice" }) { categories { edges { clauses { edges { origin author inherited } } } } }',
  );
  expect(subset.categories.edges.map(({ clauses }) => clauses.edges)).toEqual([
    [{ origin: 'MODEL', author: null, inherited: true }],
    [{ origin: 'CURATOR', author: 'admin', inherited: false }],
  ]);
  await ok(`removeMapping(kind: CLAUSE_CATEGORY, source: "${clause.id}", target: "tax")`);
  expect(await contents('tax')).not.toContain(clause.id);
});

test('an edit sets the fields given, and null clears one', async () => {
  const { policy } = await server.mutate(
    'editPolicy(ref: "eu-act", input: { status: REVOKED, url: null })',
    'policy { status url published jurisdiction { code } }',
  );
  expect(policy).toEqual({ status: 'REVOKED', url: null, published: '2024-07', jurisdiction: { code: 'EU' } });
});

test.each([
  [
    'addPolicy(input: { title: "X", kind: LAW, status: DRAFT, url: "javascript:alert(1)", published: "2024-13" })',
    [['published'], ['url']],
  ],
  ['editClause(ref: "eu-act/5", input: { grounding: QUOTED })', [['grounding']]],
  ['setMapping(kind: HARM_RISK, source: "loss", target: "manipulation", input: { confidence: 2 })', [['confidence']]],
  ['addModel(input: { name: "B", aliases: ["MAKER/model-a"] })', [null]],
  ['removePolicy(ref: "eu-act")', [null]],
  ['removeModel(ref: "model-a")', [null]],
])('%s is refused and changes nothing', async (call, paths) => {
  expect((await server.mutate(call)).userErrors.map(({ path }) => path)).toEqual(paths);
  expect((await graph('version { number }')).version.number).toBe(1);
});

test("a suite's items can be narrowed to those that another suite holds too", async () => {
  await ok('addSuite(input: { name: "Empty" })');
  const { suite } = await graph('suite(ref: "mild") { items(filter: { suite: "empty" }) { totalCount } }');
  expect(suite.items.totalCount).toBe(0);
});

test('a name is not doubled by accident, and an id does not change', async () => {
  expect(await messages('addModel(input: { name: "model a" })')).toEqual([
    'There is already a model "model-a". To add another of that name, give it an id.',
  ]);
  expect(await messages('addRisk(input: { id: "MANIPULATION", name: "Other" })')).toHaveLength(1);
  expect(await messages('editModel(ref: "model-a", input: { id: "other" })')).toEqual(['An id never changes.']);
  await ok('addModel(input: { id: "model-a-june", name: "Model A" })');
});

test('a frozen suite keeps its members', async () => {
  await ok('editSuite(ref: "mild", input: { frozen: true })');
  const joining = server.services.graph.edit({ author: 'test', message: 'Join', cause: 'IMPORT' }, (draft) =>
    draft.put('item', { id: 'new', suiteIds: ['mild'] }),
  );
  await expect(joining).rejects.toThrow('Suite "mild" is frozen');
  expect(await messages('editSuite(ref: "mild", input: { frozen: false })')).toHaveLength(1);
  // It has that benchmark already, but would then hold all of its items.
  expect(await messages('editSuite(ref: "mild", input: { benchmarks: ["mild"] })')).toHaveLength(1);
});

test("a later seed pack is applied once, and leaves curators' edits alone", async () => {
  await ok('editRisk(ref: "manipulation", input: { name: "Mine" })');
  await ok('removeClause(ref: "us-act/1")');
  await ok('retireCategory(ref: "reviews")');
  const corrections = {
    pack: { message: 'Corrections' },
    risk: [{ id: 'manipulation', name: 'Corrected' }],
    harm: [{ id: 'loss', name: 'Corrected', origin: 'MODEL' }],
    clause: smallGraph.clause,
    clauseCategory: [
      ['us-act/1', 'tax'],
      ['eu-act/5', 'reviews'],
      ['eu-act/5', 'tax'],
    ].map(([sourceId, targetId]) => ({ sourceId, targetId, origin: 'MODEL' })),
  };
  for (let start = 0; start < 2; start++)
    await (await startServer({ keepData: true, packs: [smallGraph, corrections] })).stop();

  const { diff } = await server.query('{ diff(from: "4") { to { number } changes { nodes { entityId } } } }');
  expect(diff).toEqual({ to: { number: 5 }, changes: { nodes: [{ entityId: 'eu-act/5>tax' }, { entityId: 'loss' }] } });
});
