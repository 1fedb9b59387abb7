import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { BANKED_INPUTS } from '../../../server/room/clients/inbox.ts';
import { hashOf } from '../../../server/store/members/keys.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { badNetwork } from '../../support/bad-network.ts';
import { storedWorld } from '../../support/diggers.ts';
import { actionFrame, INPUT_FRAME, inputFrame, rawClient, seatUrl } from '../../support/raw-client.ts';
import { cleanUp, startServer, until } from '../../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer({ execArgv: ['--max-old-space-size=128'] });
});
afterAll(async () => {
  const [log, { status }] = [server.log(), await fetch(`${server.url}readyz`)];
  await cleanUp();
  expect({ status, errors: log.match(/.*"level":"error".*/g) }).toEqual({ status: 200, errors: null });
});

describe.concurrent('a broken client', () => {
  test('that sends ten times the inputs, nonsense values and far targets is no faster and reaches no further', async () => {
    const world = await server.createWorld();
    const witness = await world.join();
    const { socket, player } = await rawClient(server, world);
    await until(() => witness.view.crew.has(player));
    await world.stage({ type: 'teleport', player, tile: tileAtColumn(0, -1) });
    await until(() => witness.view.crew.get(player).x === 16);
    const dugBefore = witness.view.terrain.dug.size;
    const [startTick, far] = [witness.view.tick, tileAtColumn(-9, 0)];
    const stridesMade = () => (witness.view.crew.get(player).x - 16) / 7;
    // Of a backlog only the newest input runs, so each round ends with one that walks.
    for (let round = 0; round < 400 && stridesMade() < 30; round++, await sleep(50)) {
      socket.send(inputFrame({ move: 200, facing: Number.NaN, use: 77, target: 0xffffff }));
      for (let extra = 0; extra < 9; extra++) socket.send(inputFrame({ move: 0, use: Use.swing, target: far }));
    }
    const strides = stridesMade();
    expect(strides).toBeGreaterThanOrEqual(30);
    expect(strides).toBeLessThanOrEqual(witness.view.tick - startTick + BANKED_INPUTS);
    const { marks, dug } = witness.view.terrain;
    expect({ cracked: marks.size, dug: dug.size }).toEqual({ cracked: 0, dug: dugBefore });
    expect(await witness.session.audit()).toBe(true);
  });

  test.each([
    ['the frame that makes the input decoder loop', [Buffer.of(20, 255, 255)]],
    ['a MessagePack message', [Buffer.of(13, 0, 0xdd, 255, 255, 255, 255)]],
    ['an empty frame', [Buffer.alloc(0)]],
    ['text', ['hello']],
    ['NaN in an action', [Buffer.from('\x11\x01{"type":"proposeRitual","bias":NaN}')]],
    ['an order that only an owner can give', [actionFrame({ type: 'newGeneration' })]],
    ['a chat line that is too long', [actionFrame({ type: 'chat', text: 'x'.repeat(241) })]],
    ['a frame that is too large', [Buffer.alloc(3000, 17)]],
    ['a flood', Array(5000).fill(INPUT_FRAME)],
  ])('is dropped for %s, and the room runs on', async (_, frames) => {
    const world = await server.createWorld();
    const witness = await world.join();
    const { socket, closed } = await rawClient(server, world);
    for (const frame of frames) socket.send(frame);
    await closed;
    expect(await witness.session.audit()).toBe(true);
    expect(witness.view.status.generation).toBe(1);
  });

  test('that sends random frames is dropped each time', async () => {
    const world = await server.createWorld();
    const random = new Random(1);
    let key;
    for (let round = 0; round < 100; round++) {
      const client = await rawClient(server, world, { key });
      key = client.key;
      client.socket.send(
        Buffer.from([
          random.between(9, 23),
          ...Array.from({ length: random.between(9, 200) }, () => random.between(0, 255)),
        ]),
      );
      expect(await client.closed).toBe(1006);
    }
  });

  test('that never finishes its handshake is dropped, whether of HTTP or of the room', async () => {
    const slow = connect(server.port, '127.0.0.1').resume();
    const { closed } = await rawClient(server, await server.createWorld(), { finishesHandshake: false });
    slow.write('GET / HTTP/1.1\r\n');
    await Promise.all([closed, once(slow, 'close')]);
    expect(await server.metric('deepwick_refusals_total{reason="handshake"}')).toBe(1);
  });

  test('that stalls for a while gets every patch intact afterwards', async () => {
    const world = await server.createWorld();
    const network = await badNetwork(server);
    const bot = await world.join({}, network);
    const tiles = Array.from({ length: 20 }, (_, step) => tileAtColumn(step - 10, step));
    network.stall(2000);
    for (const tile of tiles) await world.stage({ type: 'cave', tile, radius: 1 });
    await until(() => tiles.every((tile) => bot.view.terrain.isOpen(tile)));
    expect(await bot.session.audit()).toBe(true);
  });
});

// Alone, since staging a million tiles holds up every other world.
test('a client that stops reading is dropped, even while it goes on answering pings', async () => {
  const world = await server.createWorld();
  await world.stage({ type: 'tunnels', tiles: 1_000_000 });
  const { socket, closed } = await rawClient(server, world);
  socket.pause();
  const timer = setInterval(() => {
    socket.pong();
    socket.send(Buffer.of(17, 2));
  }, 200);
  await until(() => server.metric('deepwick_refusals_total{reason="slow-reader"}')).finally(() => clearInterval(timer));
  socket.resume();
  expect(await closed).toBe(1006);
});

test('a socket opens only with a reserved seat, and a seat only once', async () => {
  const world = await server.createWorld();
  const {
    admission: { seat },
  } = await rawClient(server, world);
  const base = server.url.replace('http', 'ws');
  for (const url of [
    base,
    `${base}socket/${seat.roomId}`,
    seatUrl(server, seat),
    seatUrl(server, { ...seat, sessionId: crypto.randomUUID() }),
    `${seatUrl(server, seat)}&reconnectionToken=x`,
  ]) {
    await expect(once(new WebSocket(url), 'open')).rejects.toThrow();
  }
});

test("no byte sent to a client holds another's key or bag, or the discovery secret", async () => {
  const world = await server.createWorld();
  const other = await world.join();
  const { frames, admission, socket, player } = await rawClient(server, world);
  await until(() => other.view.crew.has(player));
  await world.stage(
    { type: 'give', player: other.view.me.id, items: { voidpearl: 3, ember_pick: 1, iron_pick: 1 } },
    { type: 'give', player, items: { starmetal: 1 } },
  );
  await world.stage(
    { type: 'teleport', player: other.view.me.id, tile: tileAtColumn(9, -1) },
    { type: 'health', player: other.view.me.id, hp: 0 },
  );
  other.session.act({ type: 'giveUp' });
  await until(() => other.view.graves.size === 1);
  await world.stage({ type: 'teleport', player, tile: tileAtColumn(9, -1) });
  await until(() => other.view.me.bag.has('voidpearl'));
  for (const question of [2, 3, 4]) socket.send(Buffer.of(17, question));
  await until(() => frames.some((frame) => frame[0] === 13 && frame[1] === 4));

  const { secret } = await storedWorld(server, world.id);
  const { genesis, ...rest } = admission;
  const sent = Buffer.concat([
    ...frames,
    Buffer.from(JSON.stringify([rest, await server.api('members', { world: world.id, key: other.key })])),
  ]);
  const forbidden = [other.key, hashOf(other.key), world.owner.key, 'voidpearl', 'iron_pick', secret];
  expect(forbidden.filter((text) => sent.includes(text))).toEqual([]);
  expect(JSON.stringify(genesis)).not.toContain(String(secret));
  expect(sent.includes('starmetal'), 'its own bag is sent').toBe(true);
});
