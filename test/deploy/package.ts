// Uses a package that is installed in the given folder: its command from another folder, its bot, and the bot's types.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { cleanUp, freePort, tempFolder } from '../support/server.ts';
import { assertServesGame } from './play.ts';

const [home] = process.argv.slice(2);
const installed = join(home, 'node_modules/deepwick');
const pages = ['README.md', 'CHANGELOG.md', ...readdirSync(join(installed, 'docs')).map((name) => `docs/${name}`)];
const linked = pages
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) =>
    [...readFileSync(join(installed, page), 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, to]) =>
      join(dirname(page), to),
    ),
  );
const needed = [...linked, 'LICENSE', 'dist/licenses.txt', 'deploy/deepwick.service', 'deploy/prometheus/alerts.yml'];
assert.deepEqual(
  needed.filter((path) => !existsSync(join(installed, path))),
  [],
);

const port = await freePort();
const url = `http://127.0.0.1:${port}/`;
const server = spawn(
  join(home, 'node_modules/.bin/deepwick'),
  ['serve', '--port', port, '--data', 'worlds', '--admin-token', 'token'],
  { cwd: tempFolder(), stdio: 'inherit' },
);
try {
  await assertServesGame(url);
  assert.match(String(execFileSync(process.execPath, ['shaft-race.js', url, 'token'], { cwd: home })), /won/);
} finally {
  server.kill();
}
assert.deepEqual(await once(server, 'exit'), [0, null]);

function typeErrorsIn(line) {
  writeFileSync(
    join(home, 'typed.ts'),
    `import { Bot } from 'deepwick/bot';\nconst { view, session } = await Bot.join({ url: '' }, { world: '' });\n${line}\n`,
  );
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023', 'typed.ts'];
  return String(spawnSync(resolve('node_modules/.bin/tsc'), flags, { cwd: home }).stdout);
}
assert.equal(typeErrorsIn("session.act({ type: 'ping', tile: view.status.digFront });"), '');
assert.match(
  typeErrorsIn("session.act({ type: 'ping', tile: view.me.name });"),
  /'string' is not assignable to type 'number'/,
);
await cleanUp();
