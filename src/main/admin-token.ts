import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { newToken } from '../services/keys.js';
import type { Config } from './config.js';

export const adminTokenPath = ({ dataDir }: Config): string => join(dataDir, 'admin-token');

/** The token given in the settings, else one that is made at first start and kept in the data folder. */
export async function adminToken(config: Config): Promise<string> {
  if (config.adminToken) return config.adminToken;
  const path = adminTokenPath(config);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const kept = existsSync(path) && (await readFile(path, 'utf8')).trim();
  if (kept) return kept;
  const token = newToken();
  await writeFile(path, `${token}\n`, { mode: 0o600 });
  return token;
}
