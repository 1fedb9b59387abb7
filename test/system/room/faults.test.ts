import { pino } from 'pino';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { serve } from '../../../server/serve.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { storedWorld } from '../../support/diggers.ts';
import { listenTo } from '../../support/listening.ts';
import { ADMIN_TOKEN, cleanUp, clientOf, onCleanup, tempFolder, until } from '../../support/server.ts';

vi.mock('../../../server/world/step.ts', async (importOriginal) => {
  const { step } = await importOriginal();
  return {
    step(world, commands) {
      step(world, commands);
      if (!commands.some(({ action, staging }) => action?.text === 'break' || staging?.items?.coal === 13)) return;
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
    backupMinutes: 0,
  };
  const running = await serve(config, pino({ level: 'silent' }));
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

  victim.session.act({ type: 'chat', text: 'break' });
  await until(() => victim.links.includes('open'));
  expect(victim.links.slice(0, 2)).toEqual(['world-restarting', 'open']);
  expect(bystander.links).toEqual([]);
  expect(victim.view.terrain.isOpen(tile)).toBe(true);
  expect(victim.view.stash.size).toBe(0);
  expect((await storedWorld({ data }, broken.id)).stash.size).toBe(0);
});

test('an order whose tick throws is refused, and the next one is carried out', async () => {
  const world = await server.createWorld();
  await expect(world.stage({ type: 'give', items: { coal: 13 } })).rejects.toMatchObject({ code: 'unavailable' });
  await world.stage({ type: 'give', items: { coal: 1 } });
  expect([...(await world.join()).view.stash]).toEqual([['coal', 1]]);
});

test('a new generation that cannot be backed up is refused, and the crew is told that it was called off', async () => {
  const world = await server.createWorld();
  const bot = listenTo(await world.join());
  worldsWithoutBackups.add(world.id);
  await expect(server.api('owner/new-generation', world.owner)).rejects.toThrow('No new generation was begun');
  expect(await bot.notice('upheavalCancelled')).toMatchObject({ kind: 'collapse' });
  expect(bot.view.status.generation).toBe(1);
});

test.each(['delete', 'reset'])('players are not told of a %s that failed, and play on', async (act) => {
  const world = await server.createWorld();
  const bot = listenTo(await world.join());
  await until(() => bot.session.rewind === null);
  worldsWithoutBackups.add(world.id);
  await expect(server.api(`owner/${act}`, world.owner)).rejects.toMatchObject({ code: 'unavailable' });
  await until(() => bot.links.length === 2);
  await bot.session.audit();
  expect(bot.links).toEqual(['world-restarting', 'open']);
  expect(bot.notices.map(({ type }) => type)).not.toContain('rewound');
});
