// Each size is built once and kept. A run works on a copy, since it writes.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startServices } from '../../../dist/main/app.js';
import { loadConfig } from '../../../dist/main/config.js';
import { BENCH_DIR, connect, freePort } from '../support/places.js';
import { generate, SUITE } from './generate.js';
import { makePlainCopy } from './plain-copy.js';

/** `suite` is the one that has observations at that size. */
export const SIZES = {
  seeds: { suite: 'air-bench-2024' },
  usual: { suite: SUITE, copies: 1, clauses: 1000, versions: 100 },
  large: { suite: SUITE, copies: 10, clauses: 10_000, versions: 5000 },
};

/** The data folder of a size, which is built if it is not there. */
export async function dataSet(name, log) {
  const folder = join(BENCH_DIR, 'data', name);
  if (existsSync(folder)) return folder;
  const size = SIZES[name];
  const unfinished = `${folder}.unfinished`;
  const progress = (line) => log(`Building ${name}: ${line}`);
  rmSync(unfinished, { recursive: true, force: true });
  const port = await freePort();
  const config = loadConfig({ RISKGRAPH_DATA_DIR: unfinished, RISKGRAPH_NEO4J_PORT: String(port) });
  const { services, stop } = await startServices(config, { progress, work: false });
  const { cypher, close } = connect(unfinished, port);
  try {
    if (size.copies) await generate(services.graph, size, progress);
    progress("the peers' copy");
    await makePlainCopy(await services.graph.at(), size.suite, cypher);
  } finally {
    await close();
    await stop();
  }
  renameSync(unfinished, folder);
  return folder;
}
