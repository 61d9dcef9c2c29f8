import { pipelineOf } from '../support/law-model.js';
import { ADMIN_TOKEN, useServer } from '../support/server.js';
import { startSite } from '../support/site.js';
import { until } from '../support/until.js';

const site = await startSite({
  '/ai-act': '<title>AI Act</title><p>Article 1</p><p>No AI system shall send spam.</p>',
});
afterAll(() => site.close());

const config = {
  builtInSources: false,
  sources: [{ id: 'ministry', name: 'Ministry', jurisdiction: 'FR', startUrls: [`${site.url}/ai-act`], delayMs: 0 }],
  network: { allowHosts: [site.host] },
  runs: { schedules: [{ name: 'Law', cron: '* * * * * *', kind: 'update', review: 'AUTO' }] },
};
const server = useServer({ config });
const { settle } = pipelineOf(server, ADMIN_TOKEN);

test('a scheduled update proposes what is new once, and leaves suggestions to a curator', async () => {
  const ids = await until(async () => {
    const completed = await server.services.runs.store.ids({ label: 'Law', statuses: ['COMPLETED'] });
    return completed.length > 1 && completed;
  });
  const runs = await Promise.all(ids.map(settle));
  const outcomes = runs.flatMap(({ report }) => report.documents.map(({ outcome }) => outcome));
  expect(outcomes.filter((outcome) => outcome !== 'UNCHANGED')).toEqual(['NEW']);
  expect(runs.flatMap((run) => run.of('CLAUSE'))).toMatchObject([{ status: 'PENDING', suggestion: true }]);
});
