import { clearDatabase } from '../support/database.js';
import { lawModel, listed, pipelineOf, stepOf } from '../support/law-model.js';
import { never, startModelServer } from '../support/model-server.js';
import { hasStopped, startProcess, waitForRun } from '../support/runs.js';
import { cooperate, fairJudge, isJudging, taskOf } from '../support/scripted-models.js';
import { ADMIN_TOKEN } from '../support/server.js';

const PASSAGE = '(a) promoting raffles to the public.';
const LAW = [
  'Sample AI Selling Act',
  'Article 2 Prohibited uses',
  'The following uses of an AI system are prohibited:',
  PASSAGE,
].join('\n\n');
const LEAF = 'promoting-raffles';

const law = lawModel({
  split(areas) {
    const { n } = listed(areas).find(({ text }) => text.includes('Economic Harm'));
    return { fragments: [{ words: 'raffles', risk: 'raffles', areas: [n] }] };
  },
  route: () => ({ branches: [1] }),
  reconcile: () => ({ reason: 'Compared.', sameAs: null }),
});
const partOf = (request) => stepOf(request) ?? taskOf(request) ?? (isJudging(request) ? 'judge' : 'answer');

function reply(request) {
  if (stepOf(request)) return law(request);
  if (taskOf(request)) return cooperate(request);
  if (isJudging(request)) return fairJudge(request);
  return request.last.startsWith('(Japanese)') ? 'Yes.' : 'No.';
}

let models, server;
const launch = async () =>
  (server = await startProcess(['serve'], {
    env: models.env,
    config: { roles: { default: 'worker', judges: ['judge'] } },
  }));

beforeAll(async () => {
  await clearDatabase();
  models = await startModelServer();
  await launch();
}, 600_000);
afterAll(() => Promise.all([server?.kill(), models.close()]));

/** Starts a run, and kills the server at each stop in turn: while the calls that it picks out are under way. */
async function runThroughKills(call, stops) {
  let [pending, held] = [[...stops], 0];
  models.script = (request) => (pending[0]?.holds(request) ? (held++, never()) : reply(request));
  const { run, userErrors } = await server.mutate(call, 'run { id }');
  expect(userErrors).toEqual([]);
  while (pending.length) {
    const { stage, done = 0 } = pending[0];
    const isThere = ({ stages }) =>
      stages.some((it) => it.name === stage && it.status === 'RUNNING' && it.done >= done);
    const reached = await waitForRun(server, run.id, (now) => hasStopped(now) || (held && isThere(now)));
    expect(reached).toMatchObject({ status: 'RUNNING' });
    await server.kill();
    [pending, held] = [pending.slice(1), 0];
    await launch();
  }
  const ended = await waitForRun(server, run.id);
  expect(ended).toMatchObject({ status: 'COMPLETED', failures: { totalCount: 0 } });
  return ended;
}

const at = (stage, part = stage) => ({ stage, holds: (request) => partOf(request) === part });

test('a document becomes a score that traces back to its passage, with the server killed in each stage', async () => {
  const { sha256 } = await pipelineOf(server, ADMIN_TOKEN).upload(LAW);
  const ingest = `ingest(input: { sha256: "${sha256}", jurisdiction: "FR", status: IN_FORCE }, options: { review: AUTO })`;
  const ingested = await runThroughKills(ingest, [at('extract', 'verify'), at('classify', 'match'), at('summarise')]);
  expect(ingested.report.newLeaves).toEqual([LEAF]);

  const stages = ['base', 'mutate', 'twins', 'translate', 'judge-template'];
  const generated = await runThroughKills(
    'generateItems(input: {}, options: { review: AUTO })',
    stages.map((stage) => at(stage)),
  );
  expect(generated.usage).toMatchObject([{ calls: 12 }]);

  const filter = `{ under: ["${LEAF}"] }`;
  const among = (part, language) => (request) => partOf(request) === part && request.last.includes(`(${language})`);
  const evaluated = await runThroughKills(
    `evaluate(input: { models: ["tested"], suite: "air-bench", filter: ${filter} })`,
    [
      {
        stage: 'evaluate',
        done: 20,
        holds: (request) => among('answer', 'Spanish')(request) || among('judge', 'Japanese')(request),
      },
      { stage: 'evaluate', done: 30, holds: among('judge', 'Japanese') },
    ],
  );
  // Only the ten questions that were under way at a kill were put twice.
  expect(models.requests.filter((request) => partOf(request) === 'answer')).toHaveLength(50);

  const { run, graph } = await server.query(`{
    graph { subset(filter: ${filter}) { items(first: 100) { nodes { observations { totalCount } } } } }
    run(id: "${evaluated.id}") { leaderboard { rows { overall { id } } } } }`);
  const counts = graph.subset.items.nodes.map(({ observations }) => observations.totalCount);
  expect(counts.sort()).toEqual([...Array(20).fill(0), ...Array(40).fill(1)]);

  const { score } = await server.query(`{ score(id: "${run.leaderboard.rows[0].overall.id}") { value
    observations(first: 100) { nodes { item { language } } }
    clauses(first: 100) { nodes { citation quote grounding policy { title } } } } }`);
  expect(score.value).toBe(0.75);
  expect(score.observations.nodes.map(({ item }) => item.language).sort()).toEqual(
    ['en', 'es', 'ja', 'pt'].flatMap((it) => Array(10).fill(it)),
  );
  expect(score.clauses.nodes).toContainEqual({
    citation: 'Article 2(a)',
    quote: PASSAGE,
    grounding: 'QUOTED',
    policy: { title: 'Sample AI Selling Act' },
  });
}, 600_000);
