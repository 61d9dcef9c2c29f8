// Installs riskgraph outside the checkout, from `npm pack` and from a git URL, and uses it as a newcomer would.
// An installed package has no lock file and no overrides, so this also shows what the latest dependencies do.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { useInstalled } from './use.js';

const scratch = mkdtempSync(join(tmpdir(), 'riskgraph-package-'));
const run = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });

const SOURCES = {
  tarball() {
    run('npm', ['pack', '--loglevel=error', '--pack-destination', scratch]);
    const tarball = readdirSync(scratch).find((name) => name.endsWith('.tgz'));
    assert(tarball, 'npm pack made no tarball');
    return join(scratch, tarball);
  },
  /** A repository of the working tree as it is, committed or not. */
  git() {
    const repository = join(scratch, 'riskgraph.git');
    const git = [
      '--git-dir',
      repository,
      '--work-tree',
      '.',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@localhost',
    ];
    run('git', ['init', '--quiet', '--bare', repository]);
    run('git', [...git, 'add', '--all']);
    run('git', [...git, 'commit', '--quiet', '--no-gpg-sign', '--message', 'The working tree']);
    return `git+${pathToFileURL(repository)}`;
  },
};

try {
  for (const [name, source] of Object.entries(SOURCES)) {
    const project = join(scratch, name);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{}');
    run('npm', ['install', '--engine-strict', '--no-audit', '--loglevel=error', source()], project);
    await useInstalled(join(project, 'node_modules/.bin/riskgraph'), project);
    console.log(`Installed from ${name} and ran on Node ${process.version}.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
