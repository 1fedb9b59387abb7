import { execFileSync, spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { tempFolder } from './server.ts';

/** The commit that was released as 0.1.0. */
const COMMIT = '3ac77b4';

/** Whether to skip the tests that need it, as in a shallow clone. Under CI they fail instead. */
export const lacksRelease = !process.env.CI && spawnSync('git', ['cat-file', '-e', COMMIT]).status !== 0;

/** Builds the command line of 0.1.0 from the history, without its page. `libsql` is a dev dependency for it. Gives a function that runs it. */
export function buildRelease() {
  const folder = tempFolder();
  const sources = execFileSync('git', ['archive', COMMIT, 'server', 'shared', 'package.json'], { maxBuffer: 2 ** 26 });
  execFileSync('tar', ['-x'], { cwd: folder, input: sources });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  buildSync({
    absWorkingDir: folder,
    entryPoints: { cli: 'server/cli/main.ts', 'sqlite-worker': 'server/store/sqlite-worker.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  return (...args) => {
    const options = { encoding: 'utf8', timeout: 60_000, env: {} };
    const { status, stdout, stderr } = spawnSync(process.execPath, [join(folder, 'dist/cli.js'), ...args], options);
    return { code: status, stdout, stderr };
  };
}
