import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hurtPlayer } from '../../../server/features/health/health.ts';
import { burningTorchesAround, relightAround, snuffTorch } from '../../../server/features/torches/torches.ts';
import { writeFill } from '../../../server/step/fill.ts';
import { openHub, placeTorch } from '../../../server/step/staging/ground.ts';
import { dismantle } from '../../../server/world/fixtures.ts';
import { raiseRock } from '../../../server/world/terrain/raise-rock.ts';
import { CAMP_HAVEN } from '../../../shared/features/travel/havens.ts';
import { isBurning, isLit } from '../../../shared/features/wick/light.ts';
import { flameReachOf } from '../../../shared/features/wick/reach.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { distanceToTile, headingOf } from '../../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  NEIGHBOURS,
  offsetsWithin,
  ROW_HEIGHT,
  rowOf,
  tileAtColumn,
  tileUnder,
} from '../../../shared/hex/tile.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { byId } from '../../support/mods.ts';
import {
  balance,
  buildAt,
  eventsOf,
  FULL,
  hpOf,
  openTiles,
  plainWorld,
  reloaded,
  ringAround,
  rockOf,
  runUntil,
  scriptLevel,
  setRock,
  setTorches,
  shaft,
  slayAll,
  stashOf,
  summon,
  withEnemy,
} from '../../support/rules.ts';
import {
  act,
  bagOf,
  carve,
  digAt,
  give,
  inputOf,
  refusalOf,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

const burningRows = (world) =>
  [...world.fixtures]
    .filter(([, fixture]) => isBurning(fixture))
    .map(([tile]) => rowOf(tile))
    .sort((a, b) => a - b);

/** A shaft with torches in these rows. */
function wickDown(rows, options) {
  const world = plainWorld(options);
  const at = shaft(world, 100);
  setTorches(world, ...rows.map(at));
  return { world, at };
}

/** Walks the whole crew down the shaft, by their inputs. */
function walkDown(world, at, fromRow, toRow) {
  const events = [];
  for (const player of world.crew.keys()) standAt(world, player, at(fromRow));
  run(world);
  for (let row = fromRow + 1; row <= toRow; row++) {
    const toward = ({ id, x, y }) => inputOf(id, { move: headingOf(centreX(at(row)) - x, centreY(at(row)) - y) });
    const hasArrived = () => distanceToTile(world.crew.get(1), at(row)) < 8;
    events.push(...runUntil(world, hasArrived, 2, () => [...world.crew.values()].map(toward)));
  }
  return events;
}

test('a torch burns within six open steps of a flame or a burning torch, and else stands cold', () => {
  const { world, at } = wickDown([5, 11, 18, 24]);
  expect(burningRows(world)).toEqual([5, 11]);
  setTorches(world, at(17));
  expect(burningRows(world)).toEqual([5, 11, 17, 18, 24]);
});

test('the steps go round rock, so a dig can light a torch', () => {
  const world = plainWorld();
  const { a, b } = carve(world, 'a # b\n. # .\n. # .\n. # .\n. . .', 5);
  setTorches(world, a, b);
  expect(world.fixtures.get(b).burning).toBe(false);
  openTiles(world, a + 1);
  expect(world.fixtures.get(b).burning).toBe(true);
});

test('a flame carries so far along the wick, and no further', () => {
  const world = plainWorld();
  const steps = flameReachOf(world).stepsFrom(CAMP_HAVEN);
  const at = shaft(world, steps + 10);
  setTorches(world, ...Array.from({ length: steps + 10 }, (_, row) => at(row)));
  expect(burningRows(world).at(-1)).toBe(steps - 1);
});

test.each([0, 1, 2])('in the level of seed %i, a straight wick gets a flame to every lantern', (seed) => {
  const world = plainWorld({ seed });
  for (const [hub, { tile }] of world.terrain.generator.level.hubs.entries()) {
    stage(world, { type: 'wick', hub });
    expect(isLit(world, tile), `lantern ${hub}`).toBe(true);
  }
});

test('a lit cavern is a flame, and its gallery is none', () => {
  const hubs = [0, 3000].map((x) => ({ id: `at${x}`, x, y: 6000, r: 200 }));
  const edit = (data) => scriptLevel(data, { hubs, spokes: [['at0', 'at3000']] });
  const world = plainWorld({ edit });
  const [near, far] = [10, 20].map((steps) => tileUnder(0, 6000) + steps);
  stage(world, { type: 'hub', hub: 0, lit: false });
  setTorches(world, near, far);
  expect(burningRows(world)).toEqual([]);
  stage(world, { type: 'hub', hub: 0, lit: true });
  expect({ near: world.fixtures.get(near).burning, far: world.fixtures.get(far).burning }).toEqual({
    near: true,
    far: false,
  });
});

test.each([1, 2])(
  'a crew of %i lays one line, a torch just before each step out of the light, and pays for each',
  (players) => {
    const { world, at } = wickDown([], { players });
    give(world, undefined, { coal: 10 });
    walkDown(world, at, 0, 20);
    expect(burningRows(world)).toEqual([5, 11, 17]);
    expect(stashOf(world)).toEqual({ coal: 10 - 3 * balance.wick.fuel.coal });
    expect(violations(world)).toEqual([]);
  },
);

test('a torch that is carried is set before any coal is burnt, and with neither the digger is told', () => {
  const { world, at } = wickDown([]);
  give(world, 1, { torch: 1 });
  expect(eventsOf(walkDown(world, at, 0, 20), 'wickEnded')).toEqual([{ type: 'wickEnded', why: 'no-fuel', to: 1 }]);
  expect(burningRows(world)).toEqual([5]);
});

test('where the flame is spent, the digger is told and no coal is wasted', () => {
  const world = plainWorld();
  const steps = flameReachOf(world).stepsFrom(CAMP_HAVEN);
  const at = shaft(world, steps + 10);
  give(world, undefined, { coal: 100 });
  expect(eventsOf(walkDown(world, at, 0, steps + 10), 'wickEnded')).toMatchObject([{ why: 'flame-spent' }]);
  expect(burningRows(world)).toHaveLength(world.fixtures.size);
});

test('with the switch off nothing is laid, and torches are set and taken up by hand', () => {
  const { world, at } = wickDown([11]);
  give(world, undefined, { coal: 10 });
  act(world, 1, { type: 'layWick', on: false });
  walkDown(world, at, 0, 6);
  expect(burningRows(world)).toEqual([]);
  buildAt(world, 'torch', at(5));
  expect(burningRows(world)).toEqual([5, 11]);
  act(world, 1, { type: 'remove', tile: at(5) });
  expect(burningRows(world)).toEqual([]);
  expect(bagOf(world, 1)).toEqual({ torch: 1 });
});

test.each([
  { place: 'light', row: 10, stash: { copper: 1 }, bag: { stone: 1 }, mends: balance.wick.mendPerSecond },
  { place: 'dark', row: 20, stash: {}, bag: { copper: 1, stone: 1 }, mends: 0 },
])('in the $place, ore goes to $stash and the crew mends by $mends a second', ({ row, stash, bag, mends }) => {
  const edit = ({ materials }) => Object.assign(byId(materials, 'copper'), { yieldWeights: undefined });
  const { world, at } = wickDown([5], { edit });
  standAt(world, 1, at(row));
  setRock(world, 'copper', at(row) + 1);
  setRock(world, 'stone', at(row) - 1);
  for (const side of [1, -1]) digAt(world, 1, at(row) + side);
  expect({ stash: stashOf(world), bag: bagOf(world, 1) }).toEqual({ stash, bag });
  world.crew.get(1).hp = 10;
  wait(world, 5);
  expect(hpOf(world)).toBe(10 + 5 * mends);
});

test('ore from the dark is stashed on coming back into the light, and what is carried for use stays', () => {
  const edit = ({ items }) => Object.assign(byId(items, 'sling').use, { ammo: 'tin' });
  const { world, at } = wickDown([5], { edit });
  standAt(world, 1, at(20));
  give(world, 1, { copper: 3, coal: 2, sling: 1, tin: 4 });
  standAt(world, 1, at(10));
  expect(run(world)).toEqual([{ type: 'oreStashed', items: { copper: 3 }, to: 1 }]);
  expect(bagOf(world, 1)).toEqual({ coal: 2, sling: 1, tin: 4 });
});

test('the stash pays in the light, and not in the dark', () => {
  const { world, at } = wickDown([5]);
  give(world, undefined, { coal: 10 });
  const [light, dark] = [10, 20].map((row) => {
    standAt(world, 1, at(row));
    run(world);
    return refusalOf(world, 1, { type: 'craft', recipe: 'torch' });
  });
  expect({ light, dark }).toEqual({ light: undefined, dark: 'missing' });
});

test('in the dark a lamp lasts a while and then shrinks, and the light fills it again', () => {
  const { world, at } = wickDown([5]);
  const me = world.crew.get(1);
  const { lampSeconds, sightTiles } = balance.wick;
  for (const [row, seconds, light] of [
    [20, lampSeconds - 1, 'lamp'],
    [20, 2, 'dim'],
    [10, 0.1, 'lit'],
    [20, lampSeconds - 1, 'lamp'],
  ]) {
    standAt(world, 1, at(row));
    wait(world, seconds);
    expect({ light: me.light, sight: statsOf(world.catalog, me).sightTiles }).toEqual({
      light,
      sight: sightTiles[light],
    });
  }
});

test.each([
  { place: 'light', row: 10, harm: 1 },
  { place: 'dark', row: 20, harm: balance.wick.darkHarm },
])('in the $place a blow hurts $harm times its damage', ({ row, harm }) => {
  const { world, at } = wickDown([5]);
  standAt(world, 1, at(row));
  run(world);
  hurtPlayer(world, world.crew.get(1), { damage: 20, kind: 'blow', tick: world.tick });
  expect(hpOf(world)).toBe(FULL - Math.round(20 * harm));
});

test('a snuffer puts a torch out, which darkens all beyond it and marks the break, until a touch relights it', () => {
  const { world, at } = wickDown([5, 11, 17, 23], { edit: withEnemy({ behaviour: 'snuffer' }) });
  standAt(world, 1, at(26));
  summon(world, 'trial', at(9));
  const events = runUntil(world, () => world.status.breaks.length > 0);
  slayAll(world);
  expect(events).toContainEqual({ type: 'torchSnuffed', tile: at(11) });
  expect({ burning: burningRows(world), breaks: world.status.breaks }).toEqual({ burning: [5], breaks: [at(11)] });
  standAt(world, 1, at(12));
  expect(wait(world, 1)).toContainEqual({ type: 'torchRelit', tile: at(11) });
  expect({ burning: burningRows(world), breaks: world.status.breaks }).toEqual({
    burning: [5, 11, 17, 23],
    breaks: [],
  });
});

test('a snuffer does not go for a torch that is far from the crew', () => {
  const { world, at } = wickDown([5, 11], { edit: withEnemy({ behaviour: 'snuffer' }) });
  standAt(world, 1, at(40));
  summon(world, 'trial', at(15));
  runUntil(world, () => hpOf(world) < FULL);
  expect(burningRows(world)).toEqual([5, 11]);
});

test('a snuffer that meets another enemy head on in a tunnel gives way, and both get to the crew', () => {
  const { world, at } = wickDown([5, 11], { edit: withEnemy({ behaviour: 'snuffer' }) });
  standAt(world, 1, at(24));
  world.crew.get(1).safeUntilTick = 1e9;
  const [snuffer, mite] = [summon(world, 'trial', at(17)), summon(world, 'mite', at(14))];
  wait(world, 10);
  expect(Math.min(rowOf(snuffer.to), rowOf(mite.to))).toBeGreaterThan(19);
});

test('a loop survives one break, and not two', () => {
  const world = plainWorld();
  const centre = tileAtColumn(1000, 10);
  stage(world, { type: 'cave', tile: centre + 5 * NEIGHBOURS[4], radius: 0 });
  openTiles(world, ...ringAround(centre, 5));
  const corners = NEIGHBOURS.map((step) => centre + 5 * step);
  setTorches(world, ...corners);
  snuffTorch(world, corners[3]);
  expect(burningRows(world)).toHaveLength(5);
  snuffTorch(world, corners[5]);
  expect(burningRows(world)).toEqual([5]);
});

test('rock rises beside the wick, but never on a torch or in the way between two', () => {
  const { world, at } = wickDown([5, 11, 17]);
  const cave = offsetsWithin(3).map((offset) => at(14) + offset);
  openTiles(world, ...cave);
  for (const tile of cave.toReversed()) raiseRock(world, tile);
  expect(cave.filter((tile) => !world.terrain.isOpen(tile)).length).toBeGreaterThan(10);
  expect(burningRows(world)).toEqual([5, 11, 17]);
});

test('a change touches only the torches that it affects', () => {
  const { world, at } = wickDown([5, 11, 17, 23, 29, 60]);
  snuffTorch(world, at(23));
  expect([...new Set(world.changes.fixtures)].map(rowOf).sort()).toEqual([23, 29]);
});

/** Each is done at a tile of the tunnels. One that gives a world goes on in that. */
const CHANGES = {
  dig(world, tile, random) {
    const step = NEIGHBOURS[random.between(0, 5)];
    const run = Array.from({ length: random.between(1, 8) }, (_, far) => tile + (far + 1) * step);
    openTiles(world, ...run.filter((each) => rowOf(each) >= 0));
  },
  torch: placeTorch,
  sconce(world, tile) {
    standAt(world, 1, tile);
    buildAt(world, 'wall', tile);
    standAt(world, 1, SPAWN_TILE);
  },
  takeUp(world, tile) {
    for (const near of ringAround(tile, 1)) dismantle(world, near, world.stash);
  },
  snuff(world, tile) {
    for (const torch of burningTorchesAround(world, tile, 3).slice(0, 2)) snuffTorch(world, torch);
  },
  relight: (world, tile) => relightAround(world, undefined, tile, 3),
  raise(world, tile) {
    for (const near of ringAround(tile, 1)) raiseRock(world, near);
  },
  fill(world, tile) {
    const plan = world.connected.clone();
    plan.delete(tile);
    runToEnd(writeFill(world, plan));
  },
  lantern: (world, tile) => openHub(world, { hub: 0, lit: tile % 2 === 0 }),
  reload: reloaded,
};
const WEIGHTS = {
  dig: 60,
  torch: 60,
  sconce: 4,
  takeUp: 10,
  snuff: 20,
  relight: 15,
  raise: 40,
  fill: 3,
  lantern: 1,
  reload: 1,
};

test('the burning torches are those of a slow search, under digs, fills, raised rock, snuffing and reloads', () => {
  const changes = Object.entries(WEIGHTS).map(([name, weight]) => ({ name, weight }));
  const toggledBy = new Set();
  const edit = (data) => {
    const hubs = [{ id: 'a', x: 200, y: 16 * ROW_HEIGHT, r: 96 }];
    scriptLevel(data, { hubs });
    Object.assign(data.balance.wick, { minCarrySteps: 10, spareShare: 0 });
    data.charms = [{ ...data.charms[0], id: 'trial', effects: [{ stat: 'wallSconce', add: 1, when: 'always' }] }];
  };
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      let world = plainWorld({ edit });
      stage(
        world,
        { type: 'cave', tile: tileAtColumn(-3, 24), radius: 1 },
        { type: 'charms', player: 1, charms: ['trial'] },
      );
      for (let round = 0; round < 200; round++) {
        const { name } = random.pick(changes);
        const tiles = rockOf(world);
        const before = [...world.fixtures].map(([tile, fixture]) => ({ tile, wasBurning: isBurning(fixture) }));
        world =
          CHANGES[name](world, tiles[random.between(0, tiles.length - 1)] ?? tileAtColumn(0, -1), random) ?? world;
        expect(violations(world), `after ${name}`).toEqual([]);
        const hasToggled = ({ tile, wasBurning }) =>
          world.fixtures.has(tile) && isBurning(world.fixtures.get(tile)) !== wasBurning;
        if (before.some(hasToggled)) toggledBy.add(name);
      }
    }),
    { numRuns: 20 },
  );
  expect([...toggledBy]).toEqual(expect.arrayContaining(['dig', 'torch', 'takeUp', 'snuff', 'relight', 'lantern']));
  expect(toggledBy).not.toContain('reload');
  expect(toggledBy).not.toContain('raise');
});
