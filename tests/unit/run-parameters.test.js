import { withoutSecrets } from '../../src/services/runs/parameters.js';

test("a run's parameters are shown without the secrets in their addresses", () => {
  const parameters = { document: { url: 'https://me:secret@example.org/act?id=1&api_key=secret' }, stages: ['read'] };
  expect(withoutSecrets(parameters)).toEqual({ document: { url: 'https://example.org/act?id=1' }, stages: ['read'] });
});
