// Bundles the dashboard into dist/web: one page, and assets whose names change with their content.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const ASSETS = 'dist/web/assets';

const { outputFiles, metafile } = await build({
  entryPoints: ['src/web/main.tsx', 'src/web/styles/style.css', 'src/web/icon.svg'],
  outdir: ASSETS,
  entryNames: '[name]-[hash]',
  loader: { '.woff2': 'file', '.svg': 'copy' },
  bundle: true,
  splitting: true,
  format: 'esm',
  target: ['chrome111', 'firefox115', 'safari16.4'],
  minify: true,
  metafile: true,
  write: false,
});

rmSync('dist/web', { recursive: true, force: true });
mkdirSync(ASSETS, { recursive: true });
for (const { path, contents } of outputFiles) {
  writeFileSync(path, contents);
  if (/\.(js|css)$/.test(path)) writeFileSync(`${path}.gz`, gzipSync(contents));
}

// The page names its assets as `{{main.js}}`, without their hashes.
const assets = Object.keys(metafile.outputs).map((path) => basename(path));
const urlOf = (name) => `/assets/${assets.find((asset) => asset.replace(/-\w+\./, '.') === name)}`;
const page = readFileSync('src/web/index.html', 'utf8').replace(/\{\{(.+?)\}\}/g, (_, name) => urlOf(name));
writeFileSync('dist/web/index.html', page);
