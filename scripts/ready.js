// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work alone on a fresh clone.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, sourcesHash } from './sources.js';

const read = (path) => (existsSync(join(ROOT, path)) ? readFileSync(join(ROOT, path), 'utf8') : undefined);
// Standard output stays the command's own.
const options = { cwd: ROOT, stdio: ['ignore', 2, 2] };

const { packages } = JSON.parse(read('package-lock.json'));
const isInstalled = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).every(
  (name) =>
    JSON.parse(read(`node_modules/${name}/package.json`) ?? '{}').version === packages[`node_modules/${name}`].version,
);
if (!isInstalled) {
  console.error('Installing dependencies...');
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', options);
}
if (read('dist/sources-hash') !== sourcesHash()) {
  console.error('Building...');
  execFileSync(process.execPath, ['scripts/build.js'], options);
}
