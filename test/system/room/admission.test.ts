import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newSecret } from '../../../shared/protocol/links.ts';
import { badNetwork } from '../../support/bad-network.ts';
import { listenTo } from '../../support/listening.ts';
import { cleanUp, onCleanup, startServer, until } from '../../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(cleanUp);

/** How many of these joins, all sent at once, got each answer. */
async function outcomesOf(on, requests) {
  const counts = {};
  const join = (request) =>
    on.api('join', request).then(
      () => 'admitted',
      ({ code }) => code,
    );
  for (const outcome of await Promise.all(requests.map(join))) counts[outcome] = (counts[outcome] ?? 0) + 1;
  return counts;
}

const newcomer = ({ id, invite }) => ({ world: id, invite, key: newSecret(), playerName: 'Guest' });

describe.concurrent('admission', () => {
  test("a world's limit holds when many join at once, and its owner gets in all the same", async () => {
    const world = await server.createWorld({ maxPlayers: 3 });
    const guests = Array.from({ length: 12 }, () => newcomer(world));
    expect(await outcomesOf(server, guests)).toEqual({ admitted: 3, 'world-full': 9 });
    expect(await outcomesOf(server, [world.owner])).toEqual({ admitted: 1 });
  });

  test('--max-players holds when owners and guests join many worlds at once', async () => {
    const small = await startServer({ args: ['--max-players', '4'] });
    const worlds = await Promise.all([1, 2, 3, 4, 5].map(() => small.createWorld()));
    const requests = worlds.flatMap((world) => [world.owner, newcomer(world)]);
    expect(await outcomesOf(small, requests)).toEqual({ admitted: 4, 'server-full': 6 });
  });

  test('the seat of a player who drops is held for them, and that of one who leaves is not', async () => {
    const world = await server.createWorld({ maxPlayers: 3 });
    const network = await badNetwork(server);
    const [dropper, leaver, witness] = [
      listenTo(await world.join({}, network)),
      await world.join(),
      await world.join(),
    ];
    await until(() => witness.view.crew.size === 3);
    network.refuseNew(true);
    network.cut();
    await leaver.leave();
    await until(() => witness.view.crew.size === 1);
    await world.join();
    await expect(world.join()).rejects.toMatchObject({ code: 'world-full' });
    network.refuseNew(false);
    await until(() => dropper.links.includes('open'));
    expect(dropper.links).toEqual(['dropped', 'open']);
  });

  test('a player whose seat is gone with its room waits for another, and gets it', async () => {
    const world = await server.createWorld({ maxPlayers: 1 });
    const network = await badNetwork(server);
    const bot = listenTo(await world.join({}, network));
    network.refuseNew(true);
    network.cut();
    await server.api('owner/reset', world.owner);
    await world.join();
    network.refuseNew(false);
    await until(() => bot.links.includes('full'));
    await server.api('owner/options', { ...world.owner, options: { maxPlayers: 2 } });
    expect(await until(() => bot.session.link.state !== 'reconnecting' && bot.session.link)).toEqual({ state: 'open' });
  });

  test.each([
    ['kick', 'kicked'],
    ['ban', 'banned'],
  ])('a player whose packets are lost just as a %s comes stays out, and is told which it was', async (act, why) => {
    const [world, network] = [await server.createWorld(), await badNetwork(server)];
    const [bot, witness] = [await world.join({ name: 'Far' }, network), await world.join()].map(listenTo);
    const player = bot.view.me.id;
    network.halfKill();
    await server.api(`owner/${act}`, { ...world.owner, player });
    network.cut();
    await until(() => bot.session.link.state === 'closed');
    expect(bot.links).toEqual(['dropped', why]);
    expect(await witness.notice('sentAway')).toMatchObject({ name: 'Far', why });
  });

  test("a connection that has idled for longer than Node's default still takes a request", async () => {
    const agent = new Agent({ keepAlive: true });
    onCleanup(() => agent.destroy());
    async function ask() {
      const request = get(`${server.url}healthz`, { agent });
      const [response] = await once(request, 'response');
      await once(response.resume(), 'end');
      return { isReused: request.reusedSocket, keepAlive: response.headers['keep-alive'] };
    }
    await ask();
    await sleep(6500);
    expect(await ask()).toEqual({ isReused: true, keepAlive: 'timeout=125' });
  });
});
