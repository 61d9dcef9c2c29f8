// The server's peak memory on its default settings, after more has been asked of it than its caches can hold.
import { median } from 'es-toolkit';
import { LOADED_TAG } from '../data/generate.js';
import { atMost, msFor } from '../support/measure.js';
import { distinctFilters, factsOf } from '../support/questions.js';
import { DEFAULTS } from '../support/stand.js';
import { LEADERBOARD } from './leaderboard.js';

const LIMIT_MB = 1500;
const ITEMS = `query ($filter: SubsetFilter, $first: Int, $after: String) { graph { subset(filter: $filter) {
  items(first: $first, after: $after) { nodes { id text fingerprint language } pageInfo { hasNextPage endCursor } } } } }`;
const OBSERVATIONS = `query ($ref: String!) { graph { resultSet(ref: $ref) { observations(first: 1000) { nodes { id value } } } } }`;

export async function memory(stand, { seed }) {
  const server = await stand.use(DEFAULTS);
  const { askAsAdmin: ask } = server;
  const { suite } = stand;
  const filters = distinctFilters(await factsOf(stand, seed), 100);
  const { graph } = await ask('{ graph { version { number } resultSets { nodes { id } } } }');

  for (let page = { hasNextPage: true }; page.hasNextPage;)
    page = (await ask(ITEMS, { first: 1000, after: page.endCursor })).graph.subset.items.pageInfo;
  for (const { id } of graph.resultSets.nodes) await ask(OBSERVATIONS, { ref: id });
  const older = [LOADED_TAG, ...[0.4, 0.6, 0.8].map((share) => String(Math.round(graph.version.number * share)))];
  for (const at of older) await ask(LEADERBOARD, { suite, at });

  // A cache that thrashed would drop what leaderboards need in between, and they would take seconds.
  const times = [];
  for (const filter of filters) {
    await ask(ITEMS, { filter: { suite, ...filter } });
    times.push(await msFor(() => ask(LEADERBOARD, { suite, filter })));
  }
  const peak = server.peakMB();
  const { Target, Met } = atMost(peak, LIMIT_MB);
  const later = times.slice(1);
  return [
    {
      'Peak, MB': peak,
      Target,
      Met,
      'Leaderboards meanwhile, median ms': median(later),
      'Slowest, ms': Math.max(...later),
    },
  ];
}
