// Measures how many of a clause's model-labelled leaves `suggestCategories` ranks in its top 20: with the seeds alone,
// and with AIR-BENCH Live's tree imported, leaving out the clause and its near-duplicates. It needs ../shared/data.
// After `npm run build`: node tests/bench/ranking.js
import { createReadStream, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { meanBy, sumBy } from 'es-toolkit';
import { fold } from '../../dist/domain/names.js';
import { startServices } from '../../dist/main/app.js';
import { loadConfig } from '../../dist/main/config.js';
import { LeafRanking } from '../../dist/pipeline/classify/ranking.js';

const DATA = '../shared/data/air-bench';
const TOP = 20;

const lines = readFileSync(`${DATA}/classifications/final-state.jsonl`, 'utf8').trim().split('\n');
const labelled = lines
  .map((line) => JSON.parse(line))
  .filter(({ type, leaves }) => type === 'clause' && leaves?.length);

const nodeIdOf = (taxonomy, id) =>
  [
    'root',
    ...taxonomy.lineage(id).map(({ name }) =>
      name
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, '-')
        .replace(/^-|-$/g, ''),
    ),
  ].join('/');

async function measure(label, view) {
  const [taxonomy, clauses, links] = await Promise.all([
    view.taxonomy(),
    view.all('clause'),
    view.all('clauseCategory'),
  ]);
  let leftOut = 0;
  const results = labelled.map(({ clause, leaves, near_duplicate_group: group }) => {
    const twins = labelled.filter((it) => it.clause === clause || (group && it.near_duplicate_group === group));
    const texts = new Set(twins.map((it) => fold(it.clause)));
    const out = new Set(clauses.filter(({ englishText = '' }) => texts.has(fold(englishText))).map(({ id }) => id));
    leftOut += Math.min(1, out.size);
    const ranking = new LeafRanking(
      taxonomy,
      clauses.filter(({ id }) => !out.has(id)),
      links.filter(({ sourceId }) => !out.has(sourceId)),
    );
    const top = ranking
      .rank(clause)
      .slice(0, TOP)
      .map(({ category }) => nodeIdOf(taxonomy, category.id));
    return { found: leaves.filter((leaf) => top.includes(leaf.node_id)).length, wanted: leaves.length };
  });
  const byClause = meanBy(results, ({ found, wanted }) => found / wanted);
  const byLink = sumBy(results, ({ found }) => found) / sumBy(results, ({ wanted }) => wanted);
  console.log(
    `${label}: recall at ${TOP} is ${byClause.toFixed(3)} by clause and ${byLink.toFixed(3)} by link (${results.length} clauses, ${leftOut} taken out of the graph in turn)`,
  );
}

const folder = mkdtempSync(join(tmpdir(), 'riskgraph-bench-'));
const { services, stop } = await startServices(
  loadConfig({ PATH: process.env.PATH, RISKGRAPH_DATA_DIR: folder, RISKGRAPH_LOG_LEVEL: 'error' }),
);
try {
  await measure('Seeds alone', await services.graph.at());
  const uploads = [{ name: 'tree.json', content: createReadStream(`${DATA}/trees/semantic-tree.rebuilt.json`) }];
  await services.importer.import({
    uploads,
    announcedBytes: 0,
    options: {},
    author: 'benchmark',
    signal: new AbortController().signal,
  });
  await measure('Tree imported', await services.graph.at());
} finally {
  await stop();
  rmSync(folder, { recursive: true, force: true });
}
