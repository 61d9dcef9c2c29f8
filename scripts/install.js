// Installs the dependencies unless those of this very lock file are in place, so `npm start` works in a fresh clone.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const marker = 'node_modules/.installed-lock';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(marker) || readFileSync(marker, 'utf8') !== wanted) {
  console.error('Installing dependencies...');
  execSync('npm ci --include=dev --ignore-scripts --loglevel=error', { stdio: 'inherit' });
  writeFileSync(marker, wanted);
}
