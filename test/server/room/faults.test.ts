import { pino } from 'pino';
import { afterAll, expect, test, vi } from 'vitest';
import { serve } from '../../../server/serve.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { storedWorld } from '../../support/diggers.ts';
import { ADMIN_TOKEN, cleanUp, clientOf, onCleanup, tempFolder, until } from '../../support/server.ts';

vi.mock('../../../server/world/step.ts', async (importOriginal) => {
  const { step } = await importOriginal();
  return {
    step(world, commands) {
      step(world, commands);
      if (!commands.some(({ action }) => action?.text === 'break')) return;
      world.stash.set('gold', 999);
      throw new Error('a fault in the middle of a tick');
    },
  };
});

afterAll(cleanUp);

test("an exception in one room's tick stops that room alone, saves none of it, and its players come back to the last good state", async () => {
  const data = tempFolder();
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
  const server = clientOf(running.url);
  const [broken, other] = [await server.createWorld(), await server.createWorld()];
  const [victim, bystander] = [await broken.join(), await other.join()];
  const links = new Map([victim, bystander].map((bot) => [bot, []]));
  for (const [bot, seen] of links) bot.session.onLink(({ state, why }) => seen.push(why ?? state));
  const tile = tileAtColumn(2, 0);
  await broken.stage({ type: 'cave', tile, radius: 0 });
  await until(async () => (await storedWorld({ data }, broken.id)).terrain.isOpen(tile));

  victim.session.act({ type: 'chat', text: 'break' });
  await until(() => links.get(victim).includes('open'));
  expect([...links.values()]).toEqual([['world-restarting', 'open'], []]);
  expect([
    victim.view.terrain.isOpen(tile),
    victim.view.stash.size,
    (await storedWorld({ data }, broken.id)).stash.size,
  ]).toEqual([true, 0, 0]);
});
