import { describe, expect, test } from 'vitest';
import { SCENARIOS } from '../../server/loadtest/scenarios/built-in.ts';
import { TICK_MS } from '../../shared/game/time.ts';
import { chunkOf } from '../../shared/hex/chunk.ts';
import { distanceToTile } from '../../shared/hex/plane.ts';
import { NEIGHBOURS, offsetsWithin, tileAtColumn } from '../../shared/hex/tile.ts';
import { Use } from '../../shared/protocol/input.ts';
import { Session } from '../../shared/replica/session.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import { setDigging } from '../support/diggers.ts';
import { memoryWorld, sleep, until } from '../support/memory.ts';

async function moveTo(world, bot, tile) {
  await world.stage({ type: 'teleport', player: bot.view.me.id, tile });
  await until(() => distanceToTile(bot.view.me, tile) < 64);
}

const inStep = async (...bots) =>
  expect(await Promise.all(bots.map(({ session }) => session.audit()))).toEqual(bots.map(() => true));
const swingAt =
  (target) =>
  (_, { input }) =>
    Object.assign(input, { use: Use.swing, target });

describe('what a client sees', () => {
  test("one player's cracks and dig, a lantern's light and a gravestone reach another", async () => {
    const world = memoryWorld();
    const [digger, watcher] = [await world.join({ name: 'Digger' }), await world.join()];
    const tile = tileAtColumn(1, 0);
    await world.stage({ type: 'rock', tile, material: 'slate' });
    digger.behaviour = swingAt(tile);
    await until(() => watcher.view.terrain.crackStageAt(tile) > 0);
    await until(() => watcher.view.terrain.isOpen(tile) && digger.view.me.bag.has('stone'));
    await world.stage(
      { type: 'hub', hub: 9, lit: true },
      { type: 'teleport', player: digger.view.me.id, tile: tileAtColumn(6, -1) },
      { type: 'health', player: digger.view.me.id, hp: 0 },
    );
    digger.session.act({ type: 'giveUp' });
    await until(() => watcher.view.lanterns[9] === Lantern.lit && watcher.view.graves.size === 1);
    expect(watcher.view.me.bag.size).toBe(0);
    expect((await watcher.session.fetchMap()).graves).toEqual([
      { tile: tileAtColumn(6, -1), owner: digger.view.me.id, name: 'Digger' },
    ]);
    await inStep(digger, watcher);
  });

  test.each([true, false])(
    'a chunk that left the view shows what was dug there meanwhile (watched by another: %s)',
    async (isWatched) => {
      const world = memoryWorld();
      const [bot] = [await world.join(), isWatched && (await world.join())];
      const [early, late] = [tileAtColumn(3, 0), tileAtColumn(5, 0)];
      await world.stage({ type: 'cave', tile: early, radius: 0 });
      await moveTo(world, bot, tileAtColumn(300, -1));
      expect(bot.view.tiles.has(chunkOf(early))).toBe(false);
      await world.stage({ type: 'cave', tile: late, radius: 0 });
      await moveTo(world, bot, tileAtColumn(0, -1));
      expect([early, late, late + 1].filter((tile) => bot.view.terrain.isOpen(tile))).toEqual([early, late]);
    },
  );

  test('crossing a border to and fro in successive ticks loses nothing, nor does joining in the middle of a burst', async () => {
    const world = memoryWorld({ difficulty: 'normal' });
    const bot = await world.join();
    const joining = [];
    await world.stage(
      { type: 'cave', tile: tileAtColumn(500, 30), radius: 25 },
      { type: 'horde', kind: 'spitter', count: 30 },
    );
    for (let hop = 0; hop < 60; hop++) {
      if (hop % 15 === 7) joining.push(world.join());
      await world.stage(
        {
          type: 'teleport',
          player: bot.view.me.id,
          tile: hop % 2 ? tileAtColumn(500, 30) : tileAtColumn(hop % 4 ? 0 : 450, -1),
        },
        ...[0, 500].map((column) => ({
          type: 'cave',
          tile: tileAtColumn(column + (hop % 40) - 20, hop),
          radius: hop % 3,
        })),
      );
    }
    await until(() => bot.view.enemies.size === 30);
    await inStep(bot, ...(await Promise.all(joining)));
  });

  test('a huge hollow that opens in one tick arrives whole, for a full crew', async () => {
    const world = memoryWorld({ maxPlayers: 24 });
    const bots = await Promise.all(Array.from({ length: 24 }, () => world.join()));
    await world.stage({ type: 'cave', tile: tileAtColumn(0, 10), radius: 120 });
    const near = offsetsWithin(20)
      .map((offset) => tileAtColumn(0, 0) + offset)
      .filter((tile) => tile >= tileAtColumn(-100, 0));
    await until(() => bots.every(({ view }) => near.every((tile) => view.terrain.isOpen(tile))));
    await inStep(...bots);
  });

  test('a collapse and a ritual reach the clients, with the ore that the ritual adds', async () => {
    const world = memoryWorld();
    const bot = await world.join();
    await world.stage(
      { type: 'tunnels', tiles: 20_000 },
      { type: 'give', items: bot.view.catalog.balance.ritual.offering },
    );
    await world.run({ type: 'newGeneration' });
    bot.session.act({ type: 'proposeRitual', bias: 0 });
    await until(() => bot.view.status.generation === 2 && bot.view.terrain.rituals === 1);
    await inStep(bot);
    expect(world.disk.backups).toEqual(['collapse', 'ritual']);
  });

  test("a bot's behaviour can take its controls apart, and act", async () => {
    const bot = await memoryWorld().join();
    bot.behaviour = (_, { act }) => {
      bot.behaviour = undefined;
      act({ type: 'recall' });
    };
    expect(await until(() => bot.view.me.recallTicks)).toBeGreaterThan(0);
  });

  test.each(
    Object.entries({
      tiles: (view) => view.terrain.remove(tileAtColumn(9, 9)),
      lanterns: (view) => view.lanterns.fill(Lantern.lit, 0, 1),
      fixtures: (view) => view.fixtures.set(tileAtColumn(9, -1), { kind: 'torch' }),
      enemies: (view) => view.enemies.set(999, { id: 999, kind: view.catalog.content.enemies[0] }),
      stash: (view) => view.stash.set('gold', 1),
      me: (view) => view.me.bag.set('gold', 1),
    }),
  )('the comparison with the server names `%s` when that part is wrong', async (part, tamper) => {
    const { view, session } = await memoryWorld().join();
    // The patch that brings this would mend the damage.
    await until(() => view.me.flameSteps > 0);
    expect(await session.differences()).toEqual([]);
    tamper(view);
    expect(await session.differences()).toEqual([part]);
    expect(await session.audit()).toBe(false);
  });

  test('a dig that the server refuses is taken back', async () => {
    const world = memoryWorld();
    const bot = await world.join({ latencyMs: 150 });
    const tile = tileAtColumn(1, 0);
    const states = [];
    bot.view.terrain.watchers.add({ tileChanged: () => states.push(bot.view.terrain.isOpen(tile)), chunkChanged() {} });
    let swings = 0;
    bot.behaviour = (view, controls) => {
      // It believes in a pick that it does not have.
      view.me.tool = swings === 0 ? 'ember_pick' : '';
      if (swings++ === 0) swingAt(tile)(view, controls);
    };
    await until(() => states.includes(true) && !bot.view.terrain.isOpen(tile));
    await inStep(bot);
  });
});

test('with 150 ms of latency, jitter and a stall, walking and digging answer at once and never snap back', async () => {
  const world = memoryWorld();
  const bot = await world.join({ latencyMs: 120, jitterMs: 60 });
  const tile = tileAtColumn(1, 0);
  const [xs, cracks] = [[], []];
  let ticks = 0;
  bot.behaviour = (view, controls) => {
    xs.push(view.me.x);
    cracks.push(view.terrain.isOpen(tile) ? Infinity : view.terrain.crackStageAt(tile));
    if (ticks === 20) bot.line.stall(400);
    if (!view.terrain.isOpen(tile)) swingAt(tile)(view, controls);
    else if (ticks < 60) controls.input.move = 0;
    ticks++;
  };
  await until(() => ticks > 60 && bot.session.prediction.pending === 0);
  const opened = cracks.indexOf(Infinity);
  // A round trip takes three ticks.
  expect(cracks[1]).toBeGreaterThan(0);
  expect(xs[opened + 2]).toBeGreaterThan(xs[opened]);
  expect(bot.session.prediction.corrections).toBe(0);
  for (const values of [xs, cracks]) expect(values).toEqual(values.toSorted((a, b) => a - b));
});

test('through delay, jitter, stalls and cuts, every client ends in the state of the server, and no action is applied twice', async () => {
  const world = memoryWorld();
  const bots = await Promise.all(Array.from({ length: 4 }, () => world.join({ latencyMs: 80, jitterMs: 120 })));
  const witness = await world.join();
  const heard = [];
  witness.session.onEvent(({ type, text }) => type === 'chat' && heard.push(text));
  const digs = await setDigging(world, bots);
  for (let round = 0; round < 24; round++) {
    for (const { session, view } of bots) session.act({ type: 'chat', text: `${view.me.id} ${round}` });
    await sleep(round % 2 ? 70 : 800);
    if (round % 8 === 3) for (const { line } of bots) line.cut();
    if (round % 8 === 6) for (const { line } of bots) line.stall(900);
  }
  for (const bot of bots) bot.behaviour = undefined;
  await until(() => bots.every(({ session }) => session.link.state === 'open' && session.prediction.pending === 0));
  await inStep(...bots);
  for (const { view } of bots)
    await until(
      () => witness.view.crew.get(view.me.id).x === view.me.x && witness.view.crew.get(view.me.id).y === view.me.y,
    );
  for (const happenings of [heard, digs.map(({ tile }) => tile)]) {
    expect(happenings.length).toBeGreaterThan(10);
    expect(happenings).toEqual([...new Set(happenings)]);
  }
});

test('enemies arrive as courses that join up, and a slain one is told from one that left', async () => {
  const world = memoryWorld({ difficulty: 'normal' });
  const bot = await world.join();
  const [slain, jumps, last] = [[], [], new Map()];
  bot.session.onEvent((event) => event.type === 'enemySlain' && slain.push(event.enemy.id));
  await world.stage(...SCENARIOS.fight.stage({ players: [bot.view.me.id], view: bot.view, enemies: 12 }), {
    type: 'give',
    player: bot.view.me.id,
    items: { ember_pick: 1 },
  });
  bot.behaviour = (view, { input }) => {
    Object.assign(input, { use: Use.swing, facing: (view.tick * 7) % 64 });
    for (const { id, from, to } of view.enemies.values()) {
      if (![0, ...NEIGHBOURS].includes(to - from) || distanceToTile(view.me, from) > 32 * 32) jumps.push(id);
      last.set(id, to);
    }
  };
  await until(() => slain.length >= 10);
  expect(jumps).toEqual([]);
  expect(slain).toEqual([...new Set(slain)]);
  expect(slain.filter((id) => !last.has(id) || bot.view.enemies.has(id))).toEqual([]);
});

test('a question is answered at the next tick, also in a world where nothing happens', async () => {
  const world = memoryWorld();
  const { session } = await world.join();
  for (const pauseMs of [1000, 1050, 1100, 1150]) {
    await sleep(pauseMs);
    const askedAtMs = session.clock.now();
    let waitedMs;
    void Session.prototype.fetchRecord.call(session).then(() => {
      waitedMs = session.clock.now() - askedAtMs;
    });
    await until(() => waitedMs !== undefined);
    expect(waitedMs).toBeLessThanOrEqual(2 * TICK_MS);
  }
});
