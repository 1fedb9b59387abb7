// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work alone on a fresh clone.
import '../bin/check-node.js';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, sourcesHash } from './sources.js';

const read = (path) => (existsSync(join(ROOT, path)) ? readFileSync(join(ROOT, path), 'utf8') : undefined);

function run(doing, command, args, options) {
  console.error(`${doing}...`);
  // Standard output stays the command's own.
  if (spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options }).status === 0) return;
  console.error(`deepwick: ${doing.toLowerCase()} failed, as shown above`);
  process.exit(1);
}

const { packages } = JSON.parse(read('package-lock.json'));
const isInstalled = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).every(
  (name) =>
    JSON.parse(read(`node_modules/${name}/package.json`) ?? '{}').version === packages[`node_modules/${name}`].version,
);
const isBuilt = read('dist/sources-hash') === sourcesHash();
/** Under another Node or system, npm leaves out the bundler's binary without a word. */
const lacksBundler = () => spawnSync(process.execPath, ['--eval', "import('vite')"], { cwd: ROOT }).status === 1;

if (!isInstalled || (!isBuilt && lacksBundler())) {
  const install = 'npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund --loglevel=error';
  run('Installing dependencies', install, [], { shell: true });
}
if (!isBuilt) run('Building', process.execPath, ['scripts/build.js']);
