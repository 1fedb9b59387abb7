import { pino } from 'pino';
import { afterAll, expect, test, vi } from 'vitest';
import { Directory } from '../../../server/room/directory.ts';
import { serve } from '../../../server/serve.ts';
import { Lease } from '../../../server/store/lease.ts';
import { ADMIN_TOKEN, cleanUp, clientOf, onCleanup, tempFolder, until } from '../../support/server.ts';

afterAll(cleanUp);

// The server runs in this process, so that the test can hold it between a world's last save and the end of its lease.
test('those who arrive while a world unloads wait for it, share its next room and lose nothing', async () => {
  const limits = { maxWorlds: 9, maxPlayers: 9, recordingMegabytes: 10, backupMinutes: 0, backupMegabytes: 9 };
  const place = { host: '127.0.0.1', port: 0, basePath: '/', trustProxy: [], data: tempFolder() };
  const running = await serve({ ...place, ...limits, adminToken: ADMIN_TOKEN }, pino({ level: 'silent' }));
  onCleanup(running.stop);
  const server = clientOf(running.url);
  const world = await server.createWorld();
  const giveCoal = () => world.stage({ type: 'give', items: { coal: 1 } });

  const { release } = Lease.prototype;
  let resume;
  vi.spyOn(Lease.prototype, 'release').mockImplementationOnce(async function () {
    await new Promise((resolve) => {
      resume = resolve;
    });
    return release.call(this);
  });
  await giveCoal();
  await until(() => resume, 'the empty world unloads');

  const send = vi.spyOn(Directory.prototype, 'send');
  const arriving = Promise.all([giveCoal(), ...[1, 2, 3, 4].map(() => world.join())]);
  await until(() => new Set(send.mock.calls.map(([, { type }]) => type)).size >= 2, 'an order and a join have come');
  expect(send.mock.settledResults.filter(({ type }) => type !== 'incomplete')).toEqual([]);
  resume();

  const [, ...bots] = await arriving;
  expect(new Set(bots.map(({ session }) => session.admission.seat.roomId)).size).toBe(1);
  await until(() => bots[0].view.stash.get('coal') === 2);
  await Promise.all(bots.map((bot) => bot.leave()));
  await until(async () => (await server.metric('deepwick_rooms')) === 0);
  expect(await server.metric('deepwick_game_timers')).toBe(0);
});
