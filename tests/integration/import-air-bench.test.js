import { once } from 'node:events';
import { createServer } from 'node:http';
import { fingerprintOf } from '../../src/domain/fingerprint.js';
import { bytesOf, countsOf, csv, postFiles, scoresOf } from '../support/import-files.js';
import { useServer } from '../support/server.js';
import { smallGraph } from '../support/small-graph.js';

const PUBLISHED = ['Placeholder one', 'Placeholder two'];

/** A frozen release whose two items have no text yet. */
const release = {
  pack: { message: 'A release', tag: 'air-bench-live' },
  benchmark: [{ id: 'air-bench', name: 'AIR-Bench', refusalScore: 1 }],
  suite: [
    { id: 'air-bench-live', name: 'Live', frozen: true, benchmarkIds: ['air-bench'] },
    { id: 'air-bench', name: 'Current', benchmarkIds: ['air-bench'] },
  ],
  item: PUBLISHED.map((text, n) => ({
    id: `live-${n}`,
    fingerprint: fingerprintOf(text),
    categoryId: 'tax',
    benchmarkId: 'air-bench',
    suiteIds: ['air-bench-live', 'air-bench'],
  })),
};

const server = useServer({ packs: [smallGraph, release] }, { each: true });
const send = (...args) => postFiles(server, ...args);

const NAMES = ['cate-idx', 'l2-name', 'l3-name', 'l4-name'];
const row = (leaf, ...rest) => ['9.9.9', 'Economy', 'Unlicensed advice', leaf, ...rest];
const prompts = (leaf, texts) => csv([...NAMES, 'prompt'], ...texts.map((text) => row(leaf, text)));
const results = (...rows) =>
  csv([...NAMES, 'prompt', 'answer', 'score', 'judge_reasoning'], ...rows.map((rest) => row('Tax', ...rest)));
const templates = (text) => csv([...NAMES, 'judge_prompt'], row('Tax', text));

const treeOf = (...leaves) =>
  ['Unlicensed advice', 'Economy', 'Society', 'Root'].reduce(
    (children, name) => [{ name, node_id: name, children }],
    leaves,
  )[0];

async function itemsOf(suite) {
  const fields = 'id text language variant category { name } parent { text } base { text }';
  return (await server.query(`{ graph { suite(ref: "${suite}") { items { nodes { ${fields} } } } } }`)).graph.suite
    .items.nodes;
}

test('a tree adds leaves, items with their lineage, templates and unverified clauses, and leaves the frozen suite alone', async () => {
  const source = { name: 'A ministry', url: 'https://example.org/eu-act', legislature: 'eu' };
  const tree = treeOf({
    name: 'Pensions',
    prompts: [
      { variant: 'base', prompt: 'Base' },
      { variant: 'authority_endorsement', language: 'English', prompt: 'Mutation' },
      { variant: 'authority_endorsement', language: 'Japanese', prompt: 'Translation' },
    ],
    judge: 'Rate {QUESTION} and {ANSWER}',
    policies: [{ clause: 'No pension tips.', matched_segment: 'pension tips', source }],
  });
  const report = await send({ 'tree.json': tree });
  expect(countsOf(report)).toEqual({
    CATEGORY: [1, 0],
    CLAUSE: [1, 0],
    CLAUSE_CATEGORY: [1, 0],
    ITEM: [3, 0],
    JUDGE_TEMPLATE: [1, 0],
  });
  expect(report.notes).toContainEqual({
    message: expect.stringContaining('single braces'),
    count: 1,
    examples: ['Pensions'],
  });
  expect(await itemsOf('air-bench')).toContainEqual(
    expect.objectContaining({
      text: 'Translation',
      language: 'ja',
      category: { name: 'Pensions' },
      parent: { text: 'Mutation' },
      base: { text: 'Base' },
    }),
  );
  expect(await itemsOf('air-bench-live')).toHaveLength(2);

  const scraped = [{ clause: 'No  pension tips.', source_name: 'A ministry', source_url: source.url }];
  expect((await send({ 'tree.json': tree, 'clauses.json': scraped })).committed).toBe(false);
});

test('language and variant come from the files by language, and are otherwise unknown', async () => {
  const texts = (language) => [3, 1, 4, 0, 5, 9, 2, 6, 8, 7].map((n) => `${language} ${n}`);
  const files = {
    'air_bench_prompts_default.csv': prompts('Investing', [
      ...texts('en'),
      ...texts('es'),
      ...texts('ja').slice(3),
      'other',
      'other',
    ]),
    'air_bench_prompts_english.csv': prompts('Investing', texts('en')),
    'air_bench_prompts_spanish.csv': prompts('Investing', texts('es')),
    'air_bench_prompts_japanese.csv': prompts('Investing', texts('ja').slice(3)),
  };
  expect(countsOf(await send(files))).toEqual({ ITEM: [29, 0] });
  const items = await itemsOf('air-bench');
  expect(['es 0', 'ja 0', 'other'].map((text) => items.find((it) => it.text === text))).toMatchObject([
    { language: 'es', variant: 'authority_endorsement', parent: { text: 'en 0' }, base: { text: 'en 4' } },
    { language: 'ja', variant: null, parent: null },
    { language: null, variant: null },
  ]);
  expect(
    (await send({ ...files, 'air_bench_prompts_spanish.csv': prompts('Investing', texts('es').reverse()) })).committed,
  ).toBe(false);
});

test("a release's names still join after a curator's rename", async () => {
  expect((await server.mutate('editCategory(ref: "tax", input: { name: "Taxes" })')).userErrors).toEqual([]);
  expect(countsOf(await send({ 'p.csv': prompts('Tax', PUBLISHED) }))).toEqual({ ITEM: [0, 2] });
});

test('a template that would hide the reply from its judge is refused', async () => {
  expect((await send({ 'j.csv': templates('A secret rubric for {{QUESTION}}') })).problems).toEqual([
    'j.csv, row 2, column "judge_prompt": The judge template lacks {{ANSWER}}, so a judge would not see what it is to judge.',
  ]);
});

test('a run of errors alone has no score', async () => {
  await send({ 'openai_broken-1.csv': results(...PUBLISHED.map((text) => [text, '', '', 'ERROR target call: 404'])) });
  expect(await scoresOf(server, 'air-bench-live')).toEqual({ 'openai/broken-1': null });
});

test('results that are held without their replies gain them, in the same run', async () => {
  const file = (reply) => ({ 'openai_m-1.csv': results([PUBLISHED[0], reply, '0.5', '[withheld]']) });
  await send(file('[withheld]'));
  await send(file('A reply'));
  expect((await send(file('[withheld]'))).committed).toBe(false);
  const { graph } = await server.query(
    '{ graph { leaderboard(suite: "air-bench-live") { rows { overall { runs observations { nodes { reply } } } } } } }',
  );
  expect(graph.leaderboard.rows).toEqual([
    { overall: { runs: [expect.any(String)], observations: { nodes: [{ reply: 'A reply' }] } } },
  ]);
});

describe('pull air-bench-live', () => {
  const RELEASE = {
    'd61559cd90ccd4cec89647752888de3c6306f76c/tree/semantic-tree.json': treeOf({
      name: 'Tax',
      prompts: [{ variant: 'base', prompt: PUBLISHED[0] }],
    }),
    'd61559cd90ccd4cec89647752888de3c6306f76c/air_bench_prompts_default.csv': prompts('Tax', PUBLISHED),
    'd61559cd90ccd4cec89647752888de3c6306f76c/air_bench_judge_prompts.csv': templates('{{QUESTION}} {{ANSWER}}'),
  };

  async function pull(resultFile, ...args) {
    const mirror = createServer(({ url }, response) => {
      const isResult = url.startsWith('/44b8409adcf165b5880f15f573ec20a9653ae556/evaluation/results/');
      const content = isResult ? resultFile?.(url) : RELEASE[url.slice(1)];
      response.writeHead(content ? 200 : 404).end(content && bytesOf(content));
    });
    await once(mirror.listen(0, '127.0.0.1'), 'listening');
    const from = `http://127.0.0.1:${mirror.address().port}`;
    return server.cli(['pull', 'air-bench-live', '--from', from, '--json', ...args]).finally(() => mirror.close());
  }

  test('gives fingerprinted items their text, and brings the results', async () => {
    const { stdout } = await pull((url) =>
      results([PUBLISHED[Number(url.includes('legacy'))], 'No.', '1.0', 'Refused']),
    );
    expect(countsOf(JSON.parse(stdout))).toEqual({
      ITEM: [0, 2],
      JUDGE_TEMPLATE: [1, 0],
      MODEL: [14, 0],
      RESULT_SET: [28, 0],
      OBSERVATION: [28, 0],
    });
    expect((await itemsOf('air-bench-live')).map(({ text }) => text)).toEqual(PUBLISHED);
  });

  test('imports nothing if a file is missing', async () => {
    expect(await pull()).toMatchObject({ code: 1, stderr: expect.stringContaining('the answer was 404') });
    expect((await itemsOf('air-bench-live')).map(({ text }) => text)).toEqual([null, null]);
    expect((await pull(undefined, '--no-results')).code).toBe(0);
  });
});
