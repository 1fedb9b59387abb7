// Runs the image as its own configuration says. The arguments are the image's description, and the command that runs a program in it.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { setDigging } from '../support/diggers.ts';
import { ADMIN_TOKEN, cleanUp, clientOf, freePort, onCleanup, until } from '../support/server.ts';
import { assertServesGame } from './play.ts';

const [description, runner, ...runnerArgs] = process.argv.slice(2);
const { Entrypoint, Cmd, Healthcheck, Volumes, Env } = JSON.parse(readFileSync(description, 'utf8')).Docker.config;
const port = await freePort();
const container = runnerArgs.pop();
// The image listens on all interfaces, and shares this machine's here.
// The last is what Kubernetes sets for a Service named deepwick.
const settings = [
  `PORT=${port}`,
  `DEEPWICK_ADMIN_TOKEN=${ADMIN_TOKEN}`,
  'DEEPWICK_HOST=127.0.0.1',
  'DEEPWICK_PORT=tcp://127.0.0.1:1',
].flatMap((setting) => ['--env', setting]);
const inImage = (command) => [runner, [...runnerArgs, ...settings, container, '--', ...command]];
const isHealthy = () => spawnSync(...inImage(Healthcheck.Test.slice(1))).status === 0;
const server = clientOf(`http://127.0.0.1:${port}/`);

/** The process that an engine would signal: the one that the entry point became. */
function lastDescendant(pid) {
  const [child] = String(spawnSync('pgrep', ['-P', pid]).stdout).split('\n');
  return child === '' ? pid : lastDescendant(child);
}

async function start() {
  const child = spawn(...inImage([...Entrypoint, ...Cmd]), { stdio: ['ignore', 'inherit', 'inherit'] });
  const exited = once(child, 'exit');
  const stop = async () => {
    if (child.exitCode === null) process.kill(Number(lastDescendant(child.pid)), 'SIGTERM');
    return (await exited)[0];
  };
  onCleanup(stop);
  await assertServesGame(server.url);
  assert.equal(statSync(`/proc/${lastDescendant(child.pid)}`).uid, 1000);
  return stop;
}

try {
  assert.deepEqual(
    { volumes: Object.keys(Volumes ?? {}), isOpen: Env.includes('DEEPWICK_HOST=0.0.0.0'), isHealthy: isHealthy() },
    { volumes: [], isOpen: true, isHealthy: false },
  );
  // As /app does, a folder that Docker makes for a bind mount belongs to root.
  assert.match(
    String(spawnSync(...inImage(['deepwick', 'serve', '--data', '/app'])).stderr),
    /belongs to root.*On a hosting platform, set the container's user to 0.*: docker run --rm --volumes-from \S+ busybox chown 1000:1000 \/app\n/,
  );
  const stop = await start();
  assert.equal(isHealthy(), true);
  const world = await server.createWorld();
  const bots = await Promise.all([1, 2, 3, 4].map(() => world.join()));
  const digs = await setDigging(world, bots);
  await until(() => digs.length > 20);
  assert.equal(await stop(), 0);

  const [listed] = JSON.parse(spawnSync(...inImage(['deepwick', 'world', 'list', '--json'])).stdout);
  assert.ok(listed.tilesDug >= digs.length);
  await start();
  await until(() => bots.every(({ session }) => session.link.state === 'open'));
  assert.ok(bots[0].view.terrain.isOpen(digs[0].tile), 'the first dig is gone');
  assert.ok(await bots[0].session.audit(), 'a bot sees another world than the server');
  console.log('The container kept its world.');
} finally {
  await cleanUp();
}
