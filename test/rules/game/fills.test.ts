import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collapseMargin } from '../../../server/features/falling/collapse.ts';
import { protectedTiles, writeFill } from '../../../server/step/fill.ts';
import { planFill } from '../../../server/world/terrain/fill-plan.ts';
import { raiseRock } from '../../../server/world/terrain/raise-rock.ts';
import { CAMP_HAVEN, havenAt } from '../../../shared/features/travel/havens.ts';
import { columnOf, offsetsWithin, tileAtColumn } from '../../../shared/hex/tile.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { Random, roll } from '../../../shared/worldgen/random.ts';
import { leadingToSurface, plainWorld, randomCave, reloaded, rockOf } from '../../support/rules.ts';
import { arena, content, isLikely, newWorld, run, stage, standAt, violations } from '../../support/world.ts';

function expectSound(world, spared) {
  const rock = rockOf(world);
  expect(leadingToSurface(rock)).toEqual(rock.sort());
  expect(rock).toEqual(expect.arrayContaining(spared));
  expect(runToEnd(protectedTiles(world))).toEqual(spared);
  expect(violations(world)).toEqual([]);
}

test('no fill, at any count or in any order, strands an open tile or a protected one, or fills more than its count', () => {
  fc.assert(
    fc.property(fc.nat(), fc.oneof(fc.nat(300), fc.constant(1e9)), (seed, count) => {
      const world = randomCave(seed);
      const [spared, before] = [runToEnd(protectedTiles(world)), world.connected.size];
      const plan = runToEnd(planFill(world.connected, count, (tile) => roll(seed, 0, tile), spared));
      runToEnd(writeFill(world, plan));
      expectSound(world, spared);
      expect(world.connected.size).toBe(plan.size);
      expect(before - world.connected.size).toBeLessThanOrEqual(count);
    }),
    { numRuns: 40 },
  );
});

test('no collapse strands anything either', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const world = randomCave(seed);
      const spared = runToEnd(protectedTiles(world));
      world.random.state = seed;
      run(world, [{ type: 'newGeneration' }]);
      expectSound(world, spared);
    }),
    { numRuns: 40 },
  );
});

test('the writer spares what is protected, and strands nothing, when the planner offers any tiles at all', () => {
  fc.assert(
    fc.property(fc.nat(), fc.double({ min: 0, max: 1, noNaN: true }), (seed, keptShare) => {
      const world = randomCave(seed);
      const spared = runToEnd(protectedTiles(world));
      const [plan, random] = [new TileSet(), new Random(seed)];
      for (const tile of rockOf(world)) if (!spared.includes(tile) && random.next() < keptShare) plan.add(tile);
      runToEnd(writeFill(world, plan));
      expectSound(world, spared);
    }),
    { numRuns: 40 },
  );
});

test('a count beyond all open tiles leaves the shortest corridor to a player, and the whole of a lit hub', () => {
  const world = plainWorld();
  arena(world, 9, 12);
  runToEnd(writeFill(world, runToEnd(planFill(world.connected, 1e9, () => 1, runToEnd(protectedTiles(world))))));
  expect(world.connected.size).toBe(13);
  stage(world, { type: 'hub', hub: 0, lit: true });
  const hub = runToEnd(protectedTiles(world));
  runToEnd(writeFill(world, new TileSet()));
  expect(hub.length).toBeGreaterThan(120);
  expect(hub.filter((tile) => !world.connected.has(tile))).toEqual([]);
});

test('ore comes back with the rock, and a chest or a find does not', () => {
  const world = newWorld();
  const tiles = offsetsWithin(40).map((offset) => tileAtColumn(1000, 100) + offset);
  const materials = () => tiles.map((tile) => world.terrain.materialAt(tile));
  const before = materials();
  arena(world, 40, 100);
  standAt(world, 1, SPAWN_TILE);
  runToEnd(writeFill(world, new TileSet()));
  expect(before.map((material) => material?.kind)).toEqual(expect.arrayContaining(['chest', 'ore']));
  expect(materials().map((material) => material?.id)).toEqual(
    before.map((material) => (material?.kind === 'chest' ? 'stone' : material?.id)),
  );
});

test("a tile's chance to collapse falls from 90% at column 0 to 15% at the far range", () => {
  for (const [column, chance] of [
    [0, 0.9],
    [-100, 0.525],
    [200, 0.15],
    [1500, 0.15],
  ]) {
    const rolls = Array.from({ length: 10_000 }, (_, index) =>
      collapseMargin(content.balance.world, index >> 9, tileAtColumn(column, 2 * (index % 512))),
    );
    expect(isLikely(rolls.filter((margin) => margin > 0).length, 10_000, chance)).toBe(true);
  }
});

test('a collapse fills as many tiles as were rolled, most of them near the camp', () => {
  const world = plainWorld();
  stage(world, { type: 'tunnels', tiles: 60_000 });
  const before = rockOf(world);
  run(world, [{ type: 'newGeneration' }]);
  const filledShare = (tiles) => tiles.filter((tile) => !world.terrain.isOpen(tile)).length / tiles.length;
  const expected =
    before.reduce((sum, tile) => sum + 0.9 - 0.75 * Math.min(1, Math.abs(columnOf(tile)) / 200), 0) / before.length;
  expect(filledShare(before)).toBeCloseTo(expected, 1);
  expect(filledShare(before.filter((tile) => Math.abs(columnOf(tile)) < 40))).toBeGreaterThan(0.8);
  expect(filledShare(before.filter((tile) => Math.abs(columnOf(tile)) > 200))).toBeLessThan(0.2);
});

test('a load fills stranded pockets, and moves whoever stood in one', () => {
  const world = plainWorld();
  const pocket = tileAtColumn(1000, 50);
  world.terrain.remove(pocket);
  standAt(world, 1, pocket);
  const loaded = reloaded(world);
  expect(loaded.terrain.isOpen(pocket)).toBe(false);
  expect(havenAt(loaded, loaded.crew.get(1))).toBe(CAMP_HAVEN);
  expect(violations(loaded)).toEqual([]);
});

test('rock that is raised on any tiles, in any order, strands and buries nothing', () => {
  let raised = 0;
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const world = randomCave(seed);
      const [spared, tiles, random] = [runToEnd(protectedTiles(world)), rockOf(world), new Random(seed)];
      for (let round = 0; round < 3 * tiles.length; round++)
        raiseRock(world, tiles[random.between(0, tiles.length - 1)]);
      raised += tiles.length - world.connected.size;
      expectSound(world, spared);
    }),
    { numRuns: 30 },
  );
  expect(raised).toBeGreaterThan(1000);
});
