import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import manifest from '../../../package.json';
import { cleanUp, cli, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';

afterAll(cleanUp);

const node = (args, options) => spawnSync(process.execPath, args, { encoding: 'utf8', timeout: 60_000, ...options });
const onNode = (version, ...args) =>
  node([
    '--import',
    `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`,
    ...args,
  ]);

function folderWith(files) {
  const folder = tempFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: 0o755 });
  }
  return folder;
}

test('a Node outside the stated range is refused in one line, before anything is installed or loaded', () => {
  for (const [version, script] of [
    ['18.20.4', 'bin/deepwick.js'],
    ['20.19.0', 'scripts/ready.js'],
    ['21.7.3', 'bin/deepwick.js'],
    ['22.11.0', 'scripts/start.js'],
  ]) {
    expect(onNode(version, script, '--help')).toMatchObject({
      status: 1,
      stderr: `deepwick: this is Node ${version}, and Deepwick needs 20.20 or a later 20, or 22.12 or later\n`,
    });
  }
  for (const version of ['20.20.0', '22.12.0', '24.0.0'])
    expect(onNode(version, 'bin/check-node.js').status, version).toBe(0);
});

test("an installation that lacks the bundler's binary is made again, once", () => {
  const folder = folderWith({
    'package-lock.json': JSON.stringify({ packages: { '': {} } }),
    'node_modules/vite/index.js': "throw new Error('Cannot find native binding')",
    'scripts/build.js': "import 'vite'",
    'scripts/sources.js': "export const ROOT = process.cwd(), sourcesHash = () => 'new'",
    'path/npm': '#!/bin/sh\necho >node_modules/vite/index.js',
  });
  for (const file of ['package.json', 'bin/check-node.js', 'scripts/ready.js']) cpSync(file, join(folder, file));
  const ready = () => node(['scripts/ready.js'], { cwd: folder, env: { PATH: join(folder, 'path') } });
  expect(ready()).toMatchObject({ status: 0, stderr: 'Installing dependencies...\nBuilding...\n' });
  expect(ready()).toMatchObject({ status: 0, stderr: 'Building...\n' });
});

test('where SQLite has no binary, the start says so in one line', () => {
  const folder = folderWith({
    'windows-on-arm.cjs':
      "require('node:worker_threads').isMainThread || Object.defineProperties(process, { platform: { value: 'win32' }, arch: { value: 'arm64' } })",
  });
  const start = ['bin/deepwick.js', 'serve', '--port', '0', '--data', folder];
  expect(node(['--require', join(folder, 'windows-on-arm.cjs'), ...start])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^deepwick: SQLite cannot load .*win32-arm64.*--database-url\n$/),
  });
});

test('a user with no home folder can start with --data, and is told to without it', async () => {
  const noHome = `import os from 'node:os'; os.homedir = os.userInfo = () => { throw new Error('uv_os_homedir') }`;
  const execArgv = ['--import', `data:text/javascript,${noHome}`];
  expect((await fetch(`${(await startServer({ execArgv })).url}healthz`)).status).toBe(200);
  expect(node([...execArgv, 'bin/deepwick.js', 'status'], { env: {} })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^deepwick: .*no home folder.*--data\n$/),
  });
});

/** A project that has the command installed. */
function dependent() {
  const folder = folderWith({ 'package.json': '{}' });
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(resolve('bin/deepwick.js'), join(folder, 'node_modules/.bin/deepwick'));
  return folder;
}

test.each([
  { program: 'npm', words: ['start', '--'], folder: () => '.' },
  { program: 'npx', words: ['--offline', 'deepwick', 'serve'], folder: dependent },
])('killing $program stops the server that it started, which saves', async ({ program, words, folder }) => {
  const flags = ['--port', '0', '--data', tempFolder()];
  // As a group, so that a server which is left behind can be ended.
  const npm = spawn(program, [...words, ...flags], {
    cwd: folder(),
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let [log, isOver] = ['', false];
  npm.stdout.on('data', (text) => {
    log += text;
  });
  void once(npm, 'close').then(() => {
    isOver = true;
  });
  onCleanup(() => isOver || process.kill(-npm.pid, 'SIGKILL'));
  await until(() => log.includes('Deepwick is running'));
  npm.kill();
  await until(() => isOver);
  expect(log).toContain('saved every world and stopped');
});

test('flags that npm kept for itself, as in PowerShell, get a command that works in any shell', () => {
  expect(node(['scripts/start.js', '0.0.0.0'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('node scripts/start.js --host'),
  });
  expect(node(['scripts/start.js', '--help']).stdout).toContain('--host <address>');
});

test('the DEEPWICK_PORT that Kubernetes sets for a Service is not taken for a setting', async () => {
  const { port } = await startServer();
  const env = { DEEPWICK_PORT: 'tcp://127.0.0.1:1', PORT: String(port) };
  expect((await cli(['serve', '--data', tempFolder()], env)).stderr).toContain(`port ${port} is already in use`);
  expect(node(['bin/healthcheck.js'], { env }).status).toBe(0);
});

test.skipIf(!existsSync('.git'))(
  "a checkout with Windows's line endings turned on has every file as it was committed",
  () => {
    const folder = tempFolder();
    const files = ['bin/deepwick.js', '.ci/run', 'Dockerfile', 'test/fixtures/format-1/worlds.db'];
    execFileSync('git', ['-c', 'core.autocrlf=true', 'checkout-index', `--prefix=${folder}/`, ...files]);
    expect(
      files.filter((file) => !readFileSync(join(folder, file)).equals(execFileSync('git', ['show', `:${file}`]))),
    ).toEqual([]);
  },
);

test('the packages whose private parts are used are pinned', () => {
  const used = Object.entries(manifest.dependencies).filter(([name]) => /^(@colyseus\/|ws$)/.test(name));
  expect(used.filter(([, version]) => !/^\d+\.\d+\.\d+$/.test(version))).toEqual([]);
});
