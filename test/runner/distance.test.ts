import { describe, expect, test } from 'vitest';
import { BANKED_INPUTS } from '../../server/room/clients/inbox.ts';
import { Stance } from '../../shared/features/enemies/state.ts';
import { isWithinWarning, warningOf } from '../../shared/features/enemies/warnings.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { idleInput } from '../../shared/protocol/input.ts';
import { encodeInputs, Up } from '../../shared/protocol/socket/messages.ts';
import { memoryWorld, settled, sleep, until } from '../support/memory.ts';
import { quietContent } from '../support/world.ts';

const CAVE = tileAtColumn(1000, 30);

/** A player alone in a wide cave, and a friend at camp who keeps the world running. */
async function inCave(options) {
  const world = memoryWorld({ difficulty: 'normal', with: quietContent });
  const friend = await world.join();
  const bot = await world.join({ name: 'Far', ...options });
  await world.stage({ type: 'cave', tile: CAVE, radius: 12 }, { type: 'teleport', player: bot.id, tile: CAVE });
  await sleep(1500);
  const player = () => world.server.world.players.get(bot.id);
  const summon = (kind = 'mite', steps = 1) => world.stage({ type: 'enemy', kind, tile: CAVE + steps });
  return { world, friend, bot, player, summon };
}

const windingUp = ({ enemies }) => [...enemies.values()].find(({ stance }) => stance === Stance.windup);

test.each([0, 100, 200, 300])(
  'at %i ms, a player is hit if and only if their screen showed them in the circle as it filled',
  async (latencyMs) => {
    const outcomes = new Set();
    for (const ticksToSpare of [2, 3, 4, 5, 6]) {
      const { bot, player, summon } = await inCave({ latencyMs });
      const full = player().hp;
      await summon();
      const enemy = await until(() => windingUp(bot.view));
      const [warning, landsTick] = [warningOf(enemy), enemy.until];
      bot.behaviour = ({ tick }, { input }) => tick >= landsTick - ticksToSpare && Object.assign(input, { move: 32 });
      let wasInside;
      await until(() => {
        if (bot.view.tick < landsTick) wasInside = isWithinWarning(warning, bot.view.me);
        return bot.view.tick >= landsTick;
      });
      const isShownAtOnce = bot.events.some(({ type }) => type === 'struck');
      await sleep(latencyMs + 200);
      const seen = { ticksToSpare, isHit: player().hp < full, isShownAtOnce };
      expect(seen).toEqual({ ticksToSpare, isHit: wasInside, isShownAtOnce: wasInside });
      expect(bot.events.filter(({ type, wasForeseen }) => type === 'playerHurt' && !wasForeseen)).toEqual([]);
      outcomes.add(wasInside);
    }
    expect(outcomes.size).toBe(2);
  },
);

test('a warning that comes into view halfway shows what is left of it', async () => {
  const { world, friend, bot, summon } = await inCave();
  await summon('bloater');
  const { until: landsTick } = await until(() => windingUp(bot.view));
  await sleep(300);
  await world.stage({ type: 'teleport', player: friend.id, tile: CAVE - 8 });
  expect((await until(() => windingUp(friend.view))).until).toBe(landsTick);
});

describe('a stall', () => {
  test.each([300, 1000, 2000, 4000])(
    'of %i ms, again and again, is over a second later, and takes no step back',
    async (stallMs) => {
      let waits = [];
      const { bot } = await inCave({ latencyMs: 150, probes: { onAck: (ms) => waits.push(ms) } });
      let steps = 0;
      bot.behaviour = (_, { input }) => Object.assign(input, { move: steps++ % 40 < 20 ? 0 : 32 });
      await sleep(2000);
      const [usual, { corrections }] = [Math.max(...waits), bot.session.prediction];
      for (let round = 0; round < 4; round++) {
        bot.line.stall(stallMs);
        await sleep(stallMs + 1000);
        expect(bot.session.isLineBad).toBe(stallMs > 300);
        waits = [];
        await sleep(3130);
        expect(Math.max(...waits)).toBeLessThanOrEqual(usual + 50);
      }
      expect({ links: bot.links, corrections: bot.session.prediction.corrections }).toEqual({ links: [], corrections });
    },
  );

  test('buys a client that piles inputs up no speed', async () => {
    let socket;
    const { bot, player } = await inCave({ probes: { onSocket: (opened) => (socket = opened) } });
    bot.session.advance = () => {};
    const { x } = player();
    await sleep(3000);
    const frame = encodeInputs(Array(5).fill({ ...idleInput(), move: 0 }));
    for (let frames = 0; frames < 12; frames++) socket.sendBytes(Up.input, frame);
    await sleep(3000);
    expect((player().x - x) / 7).toBeLessThanOrEqual(BANKED_INPUTS + TICKS_PER_SECOND / 2);
  });
});

describe('who is not there', () => {
  const silence = ({ line }) => Object.assign(line.loses, { up: true, down: true });
  const hide = ({ session }) => Object.assign(session, { attention: 'away' });
  const quit = (bot) => bot.leave();

  test.each([silence, hide, quit])(
    'can be hurt for a second and no longer, and the crew sees it: %o',
    async (goAway) => {
      const { world, friend, bot, player, summon } = await inCave({ latencyMs: 100 });
      bot.behaviour = (view, { input }) => Object.assign(input, { facing: view.tick % 64 });
      await Promise.all([1, -1].map((steps) => summon('mite', steps)));
      await until(() => windingUp(bot.view));
      const { tick } = world.server.world;
      const full = player().hp;
      await goAway(bot);
      await until(() => friend.view.crew.get(bot.id).isAway);
      expect(world.server.world.tick - tick).toBeGreaterThanOrEqual(TICKS_PER_SECOND);
      expect(world.server.world.tick - tick).toBeLessThan(1.5 * TICKS_PER_SECOND);
      const { hp } = player();
      await sleep(3000);
      expect(hp).toBeLessThan(full);
      expect({ hp: player().hp, isHunted: windingUp(world.server.world) !== undefined }).toEqual({
        hp,
        isHunted: false,
      });
    },
  );

  test('keeps their bag while down, however long they are gone', async () => {
    const { world, bot, player } = await inCave();
    await world.stage({ type: 'give', player: bot.id, items: { gold: 5 } }, { type: 'health', player: bot.id, hp: 0 });
    bot.line.stall(60_000);
    await sleep(60_000);
    await until(() => bot.links.includes('open') && !player().isAway);
    expect({ hp: bot.view.me.hp, gold: bot.view.me.bag.get('gold') }).toEqual({ hp: 0, gold: 5 });
  });

  test('is not struck before their page has drawn its first frame', async () => {
    const { world, bot, player, summon } = await inCave();
    await bot.leave();
    await until(() => !world.server.world.crew.has(bot.id));
    const back = await world.join({ name: 'Far', attention: 'away' });
    const full = player().hp;
    await summon();
    await sleep(3000);
    expect(player().hp).toBe(full);
    back.session.attention = 'playing';
    await until(() => player().hp < full);
  });

  test.each(['a second tab', 'a new link'])('%s gets nobody out of a fight sooner than silence', async (way) => {
    const { world, bot, player } = await inCave();
    bot.behaviour = (view, { input }) => Object.assign(input, { facing: view.tick % 64 });
    await sleep(200);
    const { tick } = world.server.world;
    if (way === 'a second tab') await world.join({ name: 'Far', attention: 'away' });
    else {
      world.server.roster.members.get(bot.id).keyHashes = ['another'];
      await world.send({ type: 'refresh' });
    }
    await until(() => player().isAway || !world.server.world.crew.has(bot.id));
    expect(world.server.world.tick - tick).toBeGreaterThanOrEqual(TICKS_PER_SECOND - 1);
  });
});

test.each(['inMenu', 'away'])(
  'a world waits while its only person is %s, and not with a friend in it',
  async (attention) => {
    const world = memoryWorld();
    const bot = await world.join();
    async function isRunning() {
      await sleep(1300);
      const { tick } = world.server.world;
      await sleep(10_000);
      return world.server.world.tick > tick;
    }
    bot.session.attention = attention;
    expect({ isRunning: await isRunning(), isTold: bot.session.status.waiting }).toEqual({
      isRunning: false,
      isTold: true,
    });
    bot.session.attention = 'playing';
    expect(await isRunning()).toBe(true);
    expect(bot.session.renderTick).toBeCloseTo(world.server.world.tick, -0.7);
    bot.session.attention = attention;
    await world.join();
    expect({ isRunning: await isRunning(), links: bot.links }).toEqual({ isRunning: true, links: [] });
  },
);

test("the server knows each connection's round trip, and tells the crew and the host", async () => {
  const { world, friend, bot } = await inCave({ latencyMs: 350 });
  expect([...(await settled(friend.session.fetchRoundTrips()))]).toEqual([
    [friend.id, 0],
    [bot.id, 350],
  ]);
  expect((await world.send({ type: 'report' })).report.connections).toMatchObject([
    { pingMs: 0 },
    { name: 'Far', pingMs: 350 },
  ]);
  expect({ near: friend.session.isLineBad, far: bot.session.isLineBad }).toEqual({ near: false, far: true });
});
