import { once } from 'node:events';
import { adminTokenPath } from './admin-token.js';
import { startApp } from './app.js';
import { loadConfig } from './config.js';

export async function serve({ json }: { json?: boolean }): Promise<void> {
  const config = loadConfig();
  const progress = (line: string) => console.error(line);
  const app = await startApp(config, { progress });
  const tokenFile = config.adminToken ? undefined : adminTokenPath(config);

  if (json) console.log(JSON.stringify({ url: app.url, adminTokenFile: tokenFile }));
  else progress(`\nriskgraph is ready at ${app.url}/graphql${tokenFile ? `\nThe admin key is in ${tokenFile}` : ''}`);

  await Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
  await app.stop();
}
