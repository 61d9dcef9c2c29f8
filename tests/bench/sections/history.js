// What must not grow with the graph: reads of old versions, small commits and late pages.
import { LOADED_TAG } from '../data/generate.js';
import { atMost, msFor, sideBySide } from '../support/measure.js';
import { factsOf, QUESTIONS } from '../support/questions.js';
import { NO_CACHE, NO_RESPONSE_CACHE } from '../support/stand.js';

const numberOf = async ({ ask }, at) =>
  String((await ask('query ($at: String) { graph(at: $at) { version { number } } }', { at })).graph.version.number);

/** The oldest version that holds the whole data set against the head, both named by number. */
export async function oldest(stand, { seed }) {
  const servers = { 'Rows cached': await stand.use(NO_RESPONSE_CACHE), 'No cache': await stand.second(NO_CACHE) };
  const versions = { oldest: await numberOf(stand.server, LOADED_TAG), head: await numberOf(stand.server) };
  const rows = [];
  for (const question of Object.values(QUESTIONS)) {
    const drawAt = async (at) =>
      (await question.draw({ ...(await factsOf(stand, seed)), at })).map((it) => ({ ...it, at }));
    const draws = { oldest: await drawAt(versions.oldest), head: await drawAt(versions.head) };
    for (const [Setup, { ask }] of Object.entries(servers)) {
      const timing = (list) => (round) => msFor(() => ask(question.ours, list[round % list.length]));
      const sides = { oldest: timing(draws.oldest), head: timing(draws.head) };
      const { head: roughly } = await sideBySide(Setup === 'No cache' ? 1 : 200, sides);
      const ms = await sideBySide(roughly > 1000 ? 3 : roughly > 100 ? 7 : 100, sides);
      const figures = {
        Versions: `${versions.oldest}, ${versions.head}`,
        'Oldest, ms': ms.oldest,
        'Head, ms': ms.head,
      };
      rows.push({ Read: question.name, Setup, ...figures, ...atMost(ms.oldest / ms.head, 1.2) });
    }
  }
  await stand.dismissGuests();
  return rows;
}

const EDIT = `mutation ($ref: String!, $summary: String) {
  result: editClause(ref: $ref, input: { summary: $summary }) { version { number } userErrors { message } } }`;
const DIFF = `query ($from: String!, $to: String) { diff(from: $from, to: $to) {
  changes { totalCount nodes { type label fields { before after } } } } }`;
const ITEMS = `query ($suite: String!, $first: Int, $after: String) { graph { suite(ref: $suite) {
  items(first: $first, after: $after) { totalCount nodes { id fingerprint language } pageInfo { endCursor } } } } }`;

/** Rewords a clause, and reads the diff of that commit. */
async function editing({ askAsAdmin: ask }) {
  const { nodes } = (await ask('{ graph { clauses(first: 200) { nodes { id } } } }')).graph.clauses;
  return async (round) => {
    const { result } = await ask(EDIT, {
      ref: nodes[round % nodes.length].id,
      summary: `Reworded at ${performance.now()}.`,
    });
    const { diff } = await ask(DIFF, { from: String(result.version.number - 1), to: String(result.version.number) });
    if (diff.changes.totalCount !== 1) throw new Error('A commit of one edit has another diff');
  };
}

/** Reads the last hundred items of a suite, by the cursor that paging to them gave. */
async function lastPage({ ask }, suite) {
  const page = async (first, after) => (await ask(ITEMS, { suite, first, after })).graph.suite.items;
  let after;
  for (let left = (await page(0)).totalCount - 100; left > 0; left -= 1000)
    after = (await page(Math.min(left, 1000), after)).pageInfo.endCursor;
  return () => page(100, after);
}

const WORK = { 'A one-edit commit and its diff': [editing, 100], 'The last page of a list': [lastPage, 1000] };

/** Needs two sizes running at once, so that their rounds can be interleaved. */
export async function growth(usual, large) {
  const servers = [await usual.use(NO_RESPONSE_CACHE), await large.use(NO_RESPONSE_CACHE)];
  const rows = [];
  for (const [Work, [prepare, rounds]] of Object.entries(WORK)) {
    const [small, big] = [await prepare(servers[0], usual.suite), await prepare(servers[1], large.suite)];
    const sides = { usual: (round) => msFor(() => small(round)), large: (round) => msFor(() => big(round)) };
    await sideBySide(rounds, sides);
    const ms = await sideBySide(rounds, sides);
    rows.push({ Work, 'Usual, ms': ms.usual, 'Large, ms': ms.large, ...atMost(ms.large / ms.usual, 1.5) });
  }
  return rows;
}
