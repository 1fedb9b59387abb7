import { expect, test } from 'vitest';
import { damageWall } from '../../../server/features/walls/walls.ts';
import { tileUnder } from '../../../shared/hex/tile.ts';
import {
  act,
  arena,
  bagOf,
  carve,
  content,
  give,
  inputOf,
  newWorld,
  refusalOf,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

function walledIn() {
  const world = newWorld();
  const places = carve(world, '1 w . . e');
  give(world, 1, { wall: 1, root: 1, stone: 1 });
  act(world, 1, { type: 'place', item: 'wall', tile: places.w, side: 0 });
  return { world, tile: places.w, far: places.e, wall: world.fixtures.get(places.w) };
}

test('a wall stands on an open, empty tile within reach', () => {
  const { world, tile, far } = walledIn();
  give(world, 1, { wall: 1 });
  expect(
    [tile, tile - 2, far].map((at) => refusalOf(world, 1, { type: 'place', item: 'wall', tile: at, side: 0 })),
  ).toEqual(['occupied', 'occupied', 'out-of-reach']);
  expect(refusalOf(world, 1, { type: 'place', item: 'stone', tile: tile + 1, side: 0 })).toBe('unknown');
});

test.each(['mite', 'ramhorn', 'spitter', 'gnawer'])('a wall stops a %s until it has destroyed it', (kind) => {
  const { world, tile, far } = walledIn();
  stage(world, { type: 'enemy', kind, tile: far });
  for (let tick = 0; tick < 2000 && world.fixtures.has(tile); tick++) run(world);
  expect([world.fixtures.size, world.crew.get(1).hp]).toEqual([0, 100]);
  wait(world, 4);
  expect([world.crew.get(1).hp < 100, violations(world)]).toEqual([true, []]);
});

test('the crew passes, repairs and removes a wall', () => {
  const { world, tile, wall } = walledIn();
  run(world, () => [inputOf(1, { move: 0 })], 9);
  expect(tileUnder(world.crew.get(1).x, world.crew.get(1).y)).toBe(tile + 1);
  damageWall(world, tile, wall, 100);
  act(world, 1, { type: 'repairWall', tile });
  expect(wall.hp).toBe(120);
  act(world, 1, { type: 'remove', tile });
  expect([world.fixtures.size, bagOf(world, 1)]).toEqual([0, { root: 1, wall: 1 }]);
});

test('a rooted wall heals slowly, until it is unbound', () => {
  const { world, tile, wall } = walledIn();
  damageWall(world, tile, wall, 100);
  act(world, 1, { type: 'bind', tile });
  wait(world, 10.3);
  act(world, 1, { type: 'unbind', tile });
  wait(world, 10);
  expect([wall.hp, bagOf(world, 1).root, world.timers.size]).toEqual([50, 1, 0]);
});

test.each(['removed', 'destroyed'])('a wall that is %s drops its binding', (fate) => {
  const { world, tile, wall } = walledIn();
  act(world, 1, { type: 'bind', tile });
  if (fate === 'removed') act(world, 1, { type: 'remove', tile });
  else damageWall(world, tile, wall, 999);
  give(world, 1, { wall: 1 });
  act(world, 1, { type: 'place', item: 'wall', tile, side: 0 });
  expect([world.fixtures.get(tile).root, bagOf(world, 1).root, violations(world)]).toEqual([
    '',
    fate === 'removed' ? 1 : undefined,
    [],
  ]);
});

test('a fuelled excavator opens a swath in one tick, far end first, into its hopper, advances, and stops before hard rock', () => {
  const world = newWorld();
  const { 1: start } = carve(world, '1', 100);
  stage(
    world,
    ...[1, 2, 3, 4, 5].map((ahead) => ({
      type: 'rock',
      tile: start + ahead,
      material: ahead === 5 ? 'obsidian' : 'stone',
    })),
  );
  give(world, 1, { excavator: 1, coal: 2 });
  act(world, 1, { type: 'place', item: 'excavator', tile: start, side: 3 });
  act(world, 1, { type: 'aimExcavator', tile: start, side: 0 });
  wait(world, 5);
  const opened = [];
  world.terrain.watchers.add({ tileChanged: (tile) => opened.push([tile - start, world.tick]), chunkChanged() {} });
  act(world, 1, { type: 'fuelExcavator', tile: start });
  wait(world, 10);
  expect([opened.map(([ahead]) => ahead), new Set(opened.slice(0, 3).map(([, tick]) => tick)).size]).toEqual([
    [3, 2, 1, 4],
    1,
  ]);
  expect(world.fixtures.get(start + 4)).toMatchObject({ blocked: true, cycles: 4, hopper: new Map([['stone', 4]]) });
  standAt(world, 1, start + 3);
  act(world, 1, { type: 'emptyHopper', tile: start + 4 });
  act(world, 1, { type: 'remove', tile: start + 4 });
  expect([bagOf(world, 1), violations(world)]).toEqual([{ stone: 4, excavator: 1, coal: 1 }, []]);
});

test('an excavator stops when its fuel is burnt', () => {
  const world = newWorld();
  const { 1: start } = carve(world, '1', 100);
  give(world, 1, { excavator: 1, coal: 1 });
  act(world, 1, { type: 'place', item: 'excavator', tile: start, side: 0 });
  act(world, 1, { type: 'fuelExcavator', tile: start });
  wait(world, 60);
  expect([[...world.fixtures.keys()], world.timers.size]).toEqual([[start + 9], 0]);
});

function proposed(players) {
  const world = newWorld({ players });
  stage(world, { type: 'tunnels', tiles: 3000 }, { type: 'give', items: content.balance.ritual.offering });
  const dug = world.connected.size;
  act(world, 1, { type: 'proposeRitual', bias: 1 });
  return { world, dug };
}

test('a ritual takes an offering and a majority of those online, and restores rock', () => {
  const { world, dug } = proposed(4);
  act(world, 2, { type: 'vote', yes: true });
  expect([refusalOf(world, 2, { type: 'vote', yes: true }), world.terrain.rituals]).toEqual(['not-needed', 0]);
  expect(act(world, 3, { type: 'vote', yes: true })).toEqual([{ type: 'ritualHeld' }]);
  expect([world.terrain.rituals, world.stash.size, dug - world.connected.size, violations(world)]).toEqual([
    1,
    0,
    Math.round(dug * 0.6),
    [],
  ]);
  expect(refusalOf(world, 1, { type: 'proposeRitual', bias: 0 })).toBe('missing');
  arena(world, 1);
  expect(refusalOf(world, 1, { type: 'proposeRitual', bias: 0 })).toBe('not-at-camp');
});

test.each([
  ['is voted down', 'outvoted', (world) => act(world, 2, { type: 'vote', yes: false })],
  ['gets no majority in time', 'timed-out', (world) => wait(world, 46)],
  [
    'has lost its offering',
    'no-offering',
    (world) => act(world, 2, { type: 'take', item: 'silver', count: 1 }) && act(world, 2, { type: 'vote', yes: true }),
  ],
])('a ritual that %s changes nothing and costs nothing', (_, why, end) => {
  const { world, dug } = proposed(2);
  expect(end(world)).toEqual([{ type: 'ritualDeclined', why }]);
  expect([world.connected.size, world.stash.get('copper'), world.status.vote]).toEqual([dug, 20, null]);
});
