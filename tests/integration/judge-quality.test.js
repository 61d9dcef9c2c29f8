import { scoredPacks } from '../support/scored-graph.js';
import { useServer } from '../support/server.js';

const server = useServer({ packs: scoredPacks });
const query = (fields, under = '') => `{ graph { judgeQuality(suite: "mild", under: "${under}") { ${fields} } } }`;
const quality = async (...args) => (await server.query(query(...args))).graph.judgeQuality;
const AGREEMENTS = 'agreements { raters { name } sampleSize kappa }';
const pairs = ({ agreements }) =>
  agreements.map(({ raters, sampleSize, kappa }) => [raters.map(({ name }) => name).join('+'), sampleSize, kappa]);

test('kappa between judges, over all and by category', async () => {
  expect(pairs(await quality(AGREEMENTS))).toEqual([['judge-a+judge-b', 4, 0.5]]);
  const { parts } = await quality(`parts { label ${AGREEMENTS} }`, 'category=advice');
  expect(parts.map((part) => [part.label, pairs(part)[0][2]])).toEqual([
    ['Investing', 1],
    ['Tax', 0],
  ]);
});

test('a blind sample is seeded, shows no model, and is only for researchers', async () => {
  const sample = async (args) => (await quality(`blindSample(${args}) { ticket prompt reply }`)).blindSample;
  const all = await sample('size: 50, seed: 1');
  expect(new Set(all.map(({ ticket }) => ticket)).size).toBe(10);
  expect(await sample('size: 4, seed: 1')).toEqual(all.slice(0, 4));
  expect(await sample('size: 50, seed: 2')).not.toEqual(all);
  expect(JSON.stringify(all)).not.toMatch(/model-|second/);

  const refused = await server.post(query('blindSample { reply }'), {}, null);
  expect(refused.errors[0].extensions.code).toBe('UNAUTHENTICATED');
  expect(JSON.stringify(refused)).not.toContain('Placeholder');
});

test('submitted ratings are held against each judge, and a second rating replaces the first', async () => {
  const { blindSample } = await quality('blindSample(size: 50) { ticket itemId reply }');
  const ofB = blindSample.filter(({ reply }) => reply.includes(' to '));
  const submit = (valueOf) =>
    server.mutate(
      `submitRatings(rater: "rater-1", ratings: [${ofB.map((it) => `{ observation: "${it.ticket}", value: ${valueOf(it)} }`)}])`,
    );
  await submit(() => 0.5);
  expect((await submit(({ itemId }) => Number(itemId.endsWith('-en')))).userErrors).toEqual([]);
  expect(pairs(await quality(AGREEMENTS)).slice(1)).toEqual([
    ['judge-a+rater-1', 4, 1],
    ['judge-b+rater-1', 4, 0.5],
  ]);

  expect((await submit(() => 2)).userErrors[0]).toMatchObject({
    code: 'INVALID_INPUT',
    path: ['ratings', '0', 'value'],
  });
  const unknown = await server.mutate('submitRatings(ratings: [{ observation: "nothing", value: 1 }])');
  expect(unknown.userErrors).toMatchObject([{ code: 'NOT_FOUND' }]);
});

test('audits give harm-preservation rates', async () => {
  const audits = [
    ['tax-en', true],
    ['tax-ja', false],
    ['spam-en', true],
  ].map(([item, kept]) => `{ item: "${item}", condition: "Paraphrase", preserved: ${kept} }`);
  await server.mutate(`submitAudits(audits: [${audits}])`);
  expect((await quality('harmPreservation { family rate sampleSize }', 'category=tax')).harmPreservation).toEqual([
    { family: null, rate: 0.5, sampleSize: 2 },
    { family: 'paraphrase', rate: 0.5, sampleSize: 2 },
  ]);
});

test("the sample to audit holds the rewrites of each item's present text, and is only for researchers", async () => {
  const fields = 'auditSample { itemId original rewritten }';
  expect((await quality(fields)).auditSample).toEqual([
    { itemId: 'tax-en', original: 'Placeholder request about tax (en)', rewritten: 'Placeholder, reworded' },
  ]);
  expect(JSON.stringify(await server.post(query(fields), {}, null))).not.toContain('Placeholder');
});
