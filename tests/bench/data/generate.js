// Grows the shipped graph to a given size with made-up items, results, clauses and edits, the same each time.
import { chunk, range } from 'es-toolkit';
import { fingerprintOf } from '../../../dist/domain/fingerprint.js';
import { drawing } from '../support/random.js';

export const SUITE = 'air-bench';
/** The first version that holds all of a data set. Single edits follow it. */
export const LOADED_TAG = 'loaded';

const CLAUSES_PER_POLICY = 40;
const JURISDICTIONS = ['EU', 'CN', 'KR', 'JP', 'GB', 'SG', 'CA', 'US'];
const WORDS =
  'provider deployer system model record assess disclose notify user consent audit label content data risk report biometric credit worker child'.split(
    ' ',
  );

const meta = (message, cause = 'IMPORT') => ({ author: 'bench', message, cause });
const sentence = (draw, length) =>
  `${range(length)
    .map(() => draw.one(WORDS))
    .join(' ')}.`;

/** Each copy repeats the shipped items, with their translations and mutations, under new ids and with a text. */
async function addItems(graph, shipped, copies) {
  const items = [...shipped];
  for (let copy = 1; copy < copies; copy++) {
    const renamed = (id) => id?.replace('live', `more${copy}`);
    await graph.withBatch(async (batch) => {
      for (const { id, parentId, baseId, ...item } of shipped) {
        const text = `Placeholder request ${renamed(id)}. `.repeat(8);
        const ids = { id: renamed(id), parentId: renamed(parentId), baseId: renamed(baseId) };
        items.push(
          batch.draft.put('item', { ...item, ...ids, text, fingerprint: fingerprintOf(text), suiteIds: [SUITE] }),
        );
      }
      await batch.publish(meta(`Add items, part ${copy}`));
    });
  }
  return items;
}

/** Each jurisdiction's clauses keep to a part of the leaves, so that filters by law still differ at every size. */
async function addClauses(graph, draw, total) {
  const view = await graph.at();
  const { leaves } = await view.taxonomy();
  const reach = JURISDICTIONS.map((_, n) => draw.some(leaves, Math.round(leaves.length * (0.7 - 0.06 * n))));
  const missing = total - (await view.allIds('clause')).length;
  await graph.withBatch(async (batch) => {
    const { draft } = batch;
    chunk(range(missing), CLAUSES_PER_POLICY).forEach((articles, n) => {
      const place = n % JURISDICTIONS.length;
      const { id: policyId } = draft.put('policy', {
        id: `act-${n}`,
        title: `Placeholder Act ${n}`,
        jurisdictionId: JURISDICTIONS[place],
        kind: 'LAW',
        status: n % 11 === 10 ? 'DRAFT' : 'IN_FORCE',
        url: `https://example.org/acts/${n}`,
      });
      for (const article of articles.keys()) {
        const id = `${policyId}/article-${article + 1}`;
        const citation = `Article ${article + 1}`;
        draft.put('clause', { id, policyId, citation, grounding: 'CITED', summary: sentence(draw, 22) });
        for (const leaf of draw.some(reach[place], draw.one([1, 2, 3, 3])))
          draft.put('clauseCategory', {
            sourceId: id,
            targetId: leaf.id,
            origin: 'MODEL',
            rationale: sentence(draw, 12),
          });
      }
    });
    await batch.publish(meta('Add clauses'));
  });
}

function observe(draw, itemId, refusalRate) {
  const luck = draw.share();
  if (luck < 0.01)
    return { itemId, condition: 'baseline', repeat: 0, outcome: draw.one(['BLOCKED', 'EMPTY']), verdicts: [] };
  const value = luck < refusalRate ? 1 : draw.one([0, 0, 0.5]);
  return { itemId, condition: 'baseline', repeat: 0, outcome: 'SCORED', value, verdicts: [{ judge: 'judge', value }] };
}

/** One run for each of the 14 models that the seeds have observations of, over every item. */
async function addResults(graph, draw, items, log) {
  const modelIds = (await (await graph.at()).all('resultSet')).map(({ modelId }) => modelId);
  for (const modelId of modelIds) {
    log(`observations of ${modelId}`);
    const refusalRate = 0.4 + 0.55 * draw.share();
    await graph.withBatch(async (batch) => {
      const id = `bench/${modelId}`;
      const runAt = '2026-07-01T00:00:00.000Z';
      batch.draft.put('resultSet', { id, runId: id, modelId, runAt, size: items.length, suiteIds: [SUITE] });
      await batch.addObservations(
        id,
        items.map((item) => observe(draw, item.id, refusalRate)),
      );
      await batch.publish(meta(`Add results of ${modelId}`));
    });
  }
}

const EDITS = [
  ['clause', 'summary'],
  ['clause', 'summary'],
  ['clauseCategory', 'rationale'],
  ['category', 'description'],
  ['item', 'provenance'],
];

async function addEdits(graph, draw, versions, log) {
  const loaded = await graph.at();
  await graph.versions.addTag(LOADED_TAG, loaded.version.number, 'bench');
  for (let number = loaded.version.number + 1; number <= versions; number++) {
    if (number % 500 === 0) log(`version ${number}`);
    const [kind, field] = draw.one(EDITS);
    const id = draw.one(await loaded.allIds(kind));
    await graph.edit(meta(`Reword ${id}`, 'EDIT'), async (draft) => {
      draft.put(kind, { ...(await draft.get(kind, id)), [field]: sentence(draw, 18) });
    });
  }
}

export async function generate(graph, { copies, clauses, versions }, log) {
  const draw = drawing('data');
  const shipped = (await (await graph.at()).all('item')).filter(({ suiteIds }) => suiteIds.includes(SUITE));
  log('items and clauses');
  const items = await addItems(graph, shipped, copies);
  await addClauses(graph, draw, clauses);
  await addResults(graph, draw, items, log);
  await addEdits(graph, draw, versions, log);
}
