// Compiles src/ into dist/, file for file. Types are checked by `npm run typecheck`, not here.
import { chmodSync, readdirSync } from 'node:fs';
import { build } from 'esbuild';

const sources = readdirSync('src', { recursive: true }).filter(
  (file) => file.endsWith('.ts') && !file.startsWith('web'),
);

await build({
  entryPoints: sources.map((file) => `src/${file}`),
  outdir: 'dist',
  outbase: 'src',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  sourcemap: true,
});
chmodSync('dist/main/bin.js', 0o755);
await Promise.all([import('./build-graphiql.js'), import('./build-web.js')]);
