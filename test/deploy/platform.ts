// Runs the image by the manual's recipe for a hosting platform: a read-only root, a user that the image does not know,
// no home folder, and a proxy in front. The arguments are the image's description and its mounted root.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { newSecret, readLink } from '../../shared/protocol/links.ts';
import { raw } from '../support/raw-http.ts';
import { cleanUp, clientOf, freePort, onCleanup, tempFolder, untilValue } from '../support/server.ts';
import { assertServesGame } from './play.ts';

const [description, root] = process.argv.slice(2);
const { Entrypoint, Cmd, Env } = JSON.parse(readFileSync(description, 'utf8')).Docker.config;
const port = await freePort();
const url = `http://127.0.0.1:${port}/`;
const settings = [
  `PORT=${port}`,
  'DEEPWICK_PUBLIC_URL=https://dig.example',
  'DEEPWICK_TRUST_PROXY=loopback,uniquelocal',
  // The image listens on all interfaces, and shares this machine's here.
  'DEEPWICK_HOST=127.0.0.1',
];
const volume = join(tempFolder(), 'volume');
execFileSync('cp', ['-a', join(root, 'data'), volume]);

/** With a volume the root is read-only. The mounts are private to the process, and end with it. */
function inImage(command, { hasVolume }) {
  const mounts = [
    'mount --bind "$0" "$0"',
    ...(hasVolume ? ['mount -o remount,bind,ro "$0"', 'mount --bind "$1" "$0/data"'] : []),
    'mount --rbind /proc "$0/proc"',
    'mount --rbind /dev "$0/dev"',
  ];
  const script = `${mounts.join(' && ')} && shift && exec chroot --userspec=54321:0 --groups=0 "$0" env -i "$@"`;
  return ['unshare', ['--mount', 'sh', '-c', script, root, volume, ...Env, ...settings, ...Entrypoint, ...command]];
}

const jsonOf = (...command) => JSON.parse(execFileSync(...inImage([...command, '--json'], { hasVolume: true })));

async function start(options) {
  const child = spawn(...inImage(Cmd, options), { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  onCleanup(() => child.kill('SIGKILL'));
  let log = '';
  child.stdout.on('data', (text) => {
    log += text;
  });
  await untilValue(
    () => log,
    (text) => text.includes('Deepwick is running'),
  );
  await assertServesGame(url);
  return async () => {
    child.kill();
    assert.deepEqual(await closed, [0, null]);
    return log;
  };
}

try {
  let stop = await start({ hasVolume: true });
  const hostKey = readLink(jsonOf('host-link').link).host;
  const [server, key] = [clientOf(url), newSecret()];
  const { world } = await server.api('create', { key, hostKey, name: 'Kept', playerName: 'Host' });
  await (await server.joinBot({ world, key })).leave();
  await raw({ port }, '/api/none', { headers: { 'x-forwarded-for': '203.0.113.9' } });
  assert.equal(jsonOf('status').refusals[0].address, '203.0.113.9');
  jsonOf('world', 'backup');
  const log = await stop();
  assert.doesNotMatch(log, /"level":"(warn|error)"/);
  assert.ok(!log.includes(hostKey), 'the host link is in the log');

  stop = await start({ hasVolume: true });
  assert.equal((await server.api('peek', { world, key })).name, 'Kept');
  await stop();

  stop = await start({ hasVolume: false });
  assert.match(await stop(), /no volume is mounted at \/data/);
  console.log('The image runs on a platform.');
} finally {
  await cleanUp();
}
