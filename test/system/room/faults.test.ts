import { pino } from 'pino';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { readRecording } from '../../../server/recording/file.ts';
import { readRelease } from '../../../server/release.ts';
import { serve } from '../../../server/serve.ts';
import { replay } from '../../../server/simulator/replay/replay.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { storedWorld } from '../../support/diggers.ts';
import { listenTo } from '../../support/listening.ts';
import { ADMIN_TOKEN, cleanUp, cli, clientOf, onCleanup, tempFolder, until } from '../../support/server.ts';

const poison = vi.hoisted(() => ({ item: '' }));
vi.mock('../../../server/step/step.ts', async (importOriginal) => {
  const { step } = await importOriginal();
  return {
    step(world, commands) {
      step(world, commands);
      if (world.stash.has(poison.item)) throw new Error('poisoned');
      if (!commands.some(({ action }) => action?.type === 'recall')) return;
      world.stash.set('gold', 999);
      throw new Error('a fault in the middle of a tick');
    },
  };
});

const worldsWithoutBackups = vi.hoisted(() => new Set());
vi.mock('../../../server/store/backups.ts', async (importOriginal) => {
  const original = await importOriginal();
  const backUp = (store, world, ...rest) =>
    worldsWithoutBackups.has(world) ? Promise.reject(new Error('disk full')) : original.backUp(store, world, ...rest);
  return { ...original, backUp };
});

const data = tempFolder();
const errors = [];
let server;
beforeAll(async () => {
  const config = {
    port: 0,
    host: '127.0.0.1',
    data,
    adminToken: ADMIN_TOKEN,
    basePath: '/',
    trustProxy: [],
    maxPlayers: 99,
    maxWorlds: 99,
    backupMinutes: 0,
    recordingMegabytes: 10,
  };
  const running = await serve(config, pino({ level: 'error' }, { write: (line) => errors.push(JSON.parse(line)) }));
  onCleanup(() => running.stop());
  server = clientOf(running.url);
});
afterAll(cleanUp);

test("an exception in one room's tick stops that room alone, saves none of it, and its players come back to the last good state", async () => {
  const [broken, other] = [await server.createWorld(), await server.createWorld()];
  const [victim, bystander] = [listenTo(await broken.join()), listenTo(await other.join())];
  const tile = tileAtColumn(2, 0);
  await broken.stage({ type: 'cave', tile, radius: 0 });
  await until(async () => (await storedWorld({ data }, broken.id)).terrain.isOpen(tile));

  victim.session.act({ type: 'recall' });
  await until(() => victim.links.includes('open'));
  expect(victim.links.slice(0, 2)).toEqual(['world-restarting', 'open']);
  expect(bystander.links).toEqual([]);
  expect(victim.view.terrain.isOpen(tile)).toBe(true);
  expect(victim.view.stash.size).toBe(0);
  // Or it would send its unanswered line again and again, until the world is stopped.
  await victim.leave();
  expect((await storedWorld({ data }, broken.id)).stash.size).toBe(0);
});

test('the log names the recording of a tick that threw, and its replay throws the same', async () => {
  const world = await server.createWorld();
  const bot = listenTo(await world.join());
  poison.item = 'wood';
  await world.stage({ type: 'give', items: { wood: 1 } }).catch(() => {});
  await until(() => bot.links.includes('open'));
  expect(errors.find((line) => line.world === world.id).recording).toContain(
    `deepwick world recording ${world.id} FILE`,
  );
  const file = Buffer.from(await server.api('owner/recording', world.owner));
  const report = replay(readRecording(file, readRelease().release.version));
  poison.item = '';
  expect(report).toMatchObject({ matches: true, reloads: 1, faults: [{ recorded: 'poisoned', thrown: 'poisoned' }] });
});

test('a world whose ticks keep throwing is stopped, everyone is told the truth, and a rollback is the way out', async () => {
  const world = await server.createWorld();
  const bot = listenTo(await world.join());
  await server.api('owner/new-generation', world.owner);
  const { backups } = await server.api('owner/backups', world.owner);
  await world.stage({ type: 'give', items: { voidpearl: 1 } });
  await until(async () => (await storedWorld({ data }, world.id)).stash.has('voidpearl'));
  poison.item = 'voidpearl';
  await until(() => bot.session.link.state === 'closed');
  expect(bot.session.link.message).toContain('roll it back');
  await expect(server.api('join', world.owner)).rejects.toMatchObject({ code: 'world-damaged' });
  const readiness = async () => (await fetch(`${server.url}readyz`)).json();
  expect(await readiness()).toMatchObject({ status: 'ok', worlds: 'failing' });
  expect(await server.metric('deepwick_worlds_faulted')).toBe(1);
  const [status, verify] = await Promise.all(
    [['status'], ['world', 'verify']].map((args) => cli([...args, '--data', data])),
  );
  for (const { stdout } of [status, verify]) expect(stdout).toContain('its ticks kept failing with "Error: poisoned"');
  expect(verify.code).toBe(1);

  await server.api('owner/rollback', { ...world.owner, backup: backups[0].id });
  expect((await world.join()).view.stash.size).toBe(0);
  expect(await readiness()).toMatchObject({ worlds: 'ok' });
  expect(await server.metric('deepwick_worlds_faulted')).toBe(0);
});

test.each(['delete', 'reset'])('a %s that cannot be backed up first disturbs no player', async (act) => {
  const world = await server.createWorld();
  const bot = listenTo(await world.join());
  await until(() => bot.session.rewind === null);
  worldsWithoutBackups.add(world.id);
  await expect(server.api(`owner/${act}`, world.owner)).rejects.toMatchObject({ code: 'unavailable' });
  await bot.session.audit();
  expect(bot.links).toEqual([]);
  expect(bot.notices.map(({ type }) => type)).not.toContain('rewound');
});
