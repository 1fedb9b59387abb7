import { expect, test } from 'vitest';
import { BotBody } from '../../../server/bots/bot-body.ts';
import { aimAt } from '../../../server/bots/following/people.ts';
import { HABITS } from '../../../server/bots/habits.ts';
import { RingDigger } from '../../../server/bots/skills/ring-digger.ts';
import { snuffTorch } from '../../../server/features/torches/torches.ts';
import { BotCrew } from '../../../server/simulator/bot-crew.ts';
import { lodesAround, prospect } from '../../../shared/features/cutting/rings.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance, distanceToTile } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, TILE_SIZE, tileAtColumn } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { LESSON_TILE, SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { accompany, TOCK } from '../../support/companions.ts';
import {
  atLantern,
  dummy,
  eventsOf,
  knockDown,
  plainWorld,
  runUntil,
  setTorches,
  withEnemy,
} from '../../support/rules.ts';
import { arena, bagOf, give, inputOf, newWorld, run, stage, standAt } from '../../support/world.ts';

const ping = (tile) => [{ type: 'action', player: 1, action: { type: 'ping', tile } }];
const gapOf = (world) => distance(world.crew.get(1), world.crew.get(TOCK)) / TILE_SIZE;

/** A person with a pick, at the end of a shaft, three steps from the middle of a lode. */
function atLode(index) {
  const world = newWorld({ difficulty: 'peaceful' });
  const lode = lodesAround(world.terrain, tileAtColumn(1000, 60), 25)[index];
  const tile = lode + 3 * NEIGHBOURS[4];
  stage(world, { type: 'cave', tile, radius: 0 }, { type: 'teleport', player: 1, tile });
  world.status.picks = ['bronze_pick'];
  give(world, 1, { bronze_pick: 1 });
  return { world, lode };
}

/** The person digs the ring that their screen outlines, until it comes loose. */
function cutTogether(index, companions) {
  const { world, lode } = atLode(index);
  const { tick, tock } = accompany(world, companions);
  const ring = new RingDigger(prospect(world, statsOf(world.catalog, world.crew.get(1)), lode).narrow);
  const bot = new BotBody(HABITS.careful, new Random(1));
  const person = new BotCrew([1], () => (view, controls) => {
    bot.look(view, controls);
    ring.dig(bot);
  });
  const errands = new Set();
  runUntil(
    world,
    () => world.terrain.loose.has(lode),
    30,
    () => {
      const commands = [];
      person.play(world, commands);
      errands.add(tock?.errand);
      return tick(commands);
    },
  );
  const { cutter } = [...world.pieces.values()].find(({ tiles }) => tiles.includes(lode));
  return { ticks: bot.ticks, cutter, errands };
}

test.each([0, 1, 2, 3, 4])("companions dig the far side of ring %i, and its last tile is the person's", (index) => {
  const [alone, helped, crowded] = [0, 1, 3].map((companions) => cutTogether(index, companions));
  expect(helped.ticks).toBeLessThan(0.85 * alone.ticks);
  expect(helped.errands).toContain('farSide');
  expect({ helped: helped.cutter, crowded: crowded.cutter }).toEqual({ helped: 1, crowded: 1 });
});

test('a companion helps with a tile, and leaves what it holds to the person', () => {
  const ticksFor = (companions) => {
    const world = plainWorld({ difficulty: 'peaceful' });
    const tile = arena(world, 1, 12);
    standAt(world, 1, tile + 1);
    world.crew.get(1).facing = 0;
    const { tick } = accompany(world, companions);
    const start = world.tick;
    runUntil(
      world,
      () => world.terrain.isOpen(tile + 2),
      9,
      () => tick([inputOf(1, { facing: 0, use: Use.swing, target: tile + 2 })]),
    );
    expect(bagOf(world, 1)).not.toEqual({});
    return world.tick - start;
  };
  expect(ticksFor(1)).toBeLessThan(ticksFor(0));
});

test('it never touches the lesson by the camp, even when pinged', () => {
  const world = newWorld({ difficulty: 'peaceful' });
  const { tick, tock } = accompany(world);
  const dug = world.terrain.dug.size;
  run(world, tick(ping(LESSON_TILE)));
  runUntil(world, () => tock.errand === 'cannot', 2, tick);
  run(world, tick, ticksIn(10));
  expect(world.terrain.dug.size).toBe(dug);
});

test('it cuts a lode that is pinged, and then comes back', () => {
  const { world, lode } = atLode(0);
  const { tick, tock } = accompany(world);
  run(world, tick(ping(lode)));
  const events = runUntil(world, () => world.terrain.isOpen(lode), 30, tick);
  expect(eventsOf(events, 'cut').map(({ to }) => to)).toEqual([TOCK]);
  runUntil(world, () => tock.errand === 'follow' && gapOf(world) < 3.5, 5, tick);
});

test('it guards open ground that is pinged, until the person pings themselves', () => {
  const world = plainWorld({ edit: withEnemy() });
  const centre = arena(world, 12);
  const { tick, tock } = accompany(world);
  run(world, tick(ping(centre + 10)));
  run(world, tick, ticksIn(5));
  expect(tock.errand).toBe('guard');
  expect(distanceToTile(tock, centre + 10)).toBeLessThan(TILE_SIZE);
  const enemy = dummy(world, centre + 7);
  enemy.hp = 10;
  runUntil(world, () => enemy.hp === 0, 5, tick);
  run(world, tick(ping(centre)));
  runUntil(world, () => gapOf(world) < 3.5, 5, tick);
});

test('of three, one goes back for a snuffed torch, and says so', () => {
  const world = plainWorld({ difficulty: 'peaceful' });
  const centre = arena(world, 16);
  const { tick } = accompany(world, 3);
  setTorches(world, centre + 15);
  snuffTorch(world, centre + 15);
  run(world, tick, ticksIn(2));
  expect([...world.crew.values()].filter(({ errand }) => errand === 'relight')).toHaveLength(1);
  runUntil(world, () => world.deeds.relights === 1, 5, tick);
});

test('it goes from one snuffed torch to the next, without coming back between', () => {
  const world = plainWorld({ difficulty: 'peaceful' });
  const centre = arena(world, 22);
  const { tick } = accompany(world);
  setTorches(world, centre + 15, centre + 21);
  for (const tile of [centre + 15, centre + 21]) snuffTorch(world, tile);
  runUntil(world, () => world.deeds.relights === 1, 5, tick);
  runUntil(world, () => world.deeds.relights === 2, 2, tick);
});

test.each([
  ['nearby', 3],
  ['behind rock that it cannot dig', 9],
  ['far away', 300],
])('it revives a person who is down %s', (_, columns) => {
  const world = plainWorld({ difficulty: 'peaceful' });
  const centre = arena(world, 3, 300);
  const { tick } = accompany(world);
  stage(
    world,
    { type: 'cave', tile: centre + columns, radius: 0 },
    { type: 'teleport', player: 1, tile: centre + columns },
  );
  knockDown(world, 1);
  runUntil(world, () => world.deeds.revives === 1, 10, tick);
});

test('it keeps up with a person who walks, and catches up with one who travels', () => {
  const world = plainWorld({ difficulty: 'peaceful' });
  standAt(world, 1, arena(world, 20) - 18);
  const { tick, tock } = accompany(world);
  for (let step = 0; step < ticksIn(7); step++) {
    run(world, tick([inputOf(1, { move: 0, facing: 0 })]));
    expect(gapOf(world)).toBeLessThan(6);
    expect(tock.errand).toBe('follow');
  }
  standAt(world, 1, SPAWN_TILE);
  runUntil(world, () => gapOf(world) < 2, 1, tick);
});

test('it steps out of where the person aims', () => {
  const world = plainWorld({ difficulty: 'peaceful' });
  const centre = arena(world, 4);
  const { tick, tock } = accompany(world);
  standAt(world, TOCK, centre + 2);
  run(world, () => tick([inputOf(1, { facing: 0 })]), ticksIn(1.5));
  expect(aimAt(world.crew.get(1), tock)).toBeLessThan(0.75);
});

test.each([
  ['idles', () => []],
  ['only looks about', (world) => [inputOf(1, { facing: world.tick % 64 })]],
])('three companions light no lantern in 20 minutes, beside one that is ready, while the person %s', (_, inputs) => {
  const { world } = atLantern('clay');
  const { tick } = accompany(world, 3);
  run(world, () => tick(inputs(world)), ticksIn(20 * 60));
  expect([...world.lanterns].filter((state) => state >= Lantern.kindling)).toEqual([]);
});
