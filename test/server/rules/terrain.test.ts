import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collapseMargin } from '../../../server/features/falling/collapse.ts';
import { depthEagerness } from '../../../server/features/ritual/ritual.ts';
import { loadWorld } from '../../../server/save/load.ts';
import { saveWorld } from '../../../server/save/save.ts';
import { protectedTiles, writeFill } from '../../../server/world/fill.ts';
import { planFill } from '../../../server/world/fill-plan.ts';
import { afterOpening } from '../../../server/world/hollows.ts';
import { finish } from '../../../server/world/work.ts';
import {
  columnOf,
  NEIGHBOURS,
  offsetsWithin,
  rowOf,
  tileAt,
  tileAtColumn,
  tileUnder,
} from '../../../shared/hex/tile.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import { STILL } from '../../../shared/protocol/input.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import {
  act,
  arena,
  bagOf,
  carve,
  content,
  contentWith,
  give,
  inputOf,
  isLikely,
  newWorld,
  quietContent,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

function open(world, tile) {
  world.terrain.remove(tile);
  afterOpening(world, tile);
}

/** The slow, obvious answer. */
function leadingToSurface(tiles) {
  const reached = new Set(tiles.filter((tile) => rowOf(tile) === 0));
  for (const tile of reached) for (const step of NEIGHBOURS) if (tiles.includes(tile + step)) reached.add(tile + step);
  return [...reached].sort();
}

const rockOf = (world) => [...world.terrain.dug.toArray()].filter((tile) => rowOf(tile) >= 0);

test('the connected set is right after each opening, in whatever order tiles open', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { size: 'max', maxLength: 70 }), (cells) => {
      const world = newWorld();
      for (const [column, row] of cells) {
        open(world, tileAtColumn(1000 + column, row));
        const expected = leadingToSurface(rockOf(world));
        expect([...world.connected.toArray()].sort()).toEqual(expected);
        expect(world.status.digFront).toBe(expected.at(-1) ?? tileAt(0, 0));
      }
    }),
    { numRuns: 30 },
  );
});

test('opening a tile beside a hollow opens all of it up to its plugs, once', () => {
  const world = newWorld();
  const { generator } = world.terrain;
  const [hub] = generator.level.hubs;
  const hollow = offsetsWithin(60)
    .map((offset) => hub.tile + offset)
    .filter((tile) => generator.hollowAt(tile) === 0);
  const top = Math.min(...hollow);
  stage(world, { type: 'cave', tile: top + 2 * NEIGHBOURS[4], radius: 0 });
  expect([world.lanterns[0], hollow.some((tile) => world.terrain.isOpen(tile))]).toEqual([Lantern.sealed, false]);
  expect(stage(world, { type: 'cave', tile: top + NEIGHBOURS[4], radius: 0 })).toEqual([
    { type: 'hollowOpened', hub: 0 },
  ]);
  expect(hollow.length > 200 && hollow.every((tile) => world.connected.has(tile))).toBe(true);
  expect([...world.lanterns].filter((state) => state !== Lantern.sealed)).toEqual([Lantern.dark]);

  finish(writeFill(world, new TileSet()));
  stage(world, { type: 'cave', tile: top, radius: 0 });
  expect(hollow.filter((tile) => world.terrain.isOpen(tile))).toEqual([top]);
  expect(hollow.every((tile) => tile === top || world.terrain.materialAt(tile).kind === 'rock')).toBe(true);
});

const scripted = (level) =>
  contentWith((data) => Object.assign(data.level, { mode: 'scripted', spokes: [], ...level }));

test('a hollow opens any other that it touches', () => {
  const world = newWorld({
    with: scripted({ hubs: [0, 380, 2000].map((x) => ({ id: `at${x}`, x, y: 900, r: 200 })) }),
  });
  stage(world, { type: 'cave', tile: tileUnder(0, 700), radius: 0 });
  expect([[...world.lanterns], violations(world)]).toEqual([[Lantern.dark, Lantern.dark, Lantern.sealed], []]);
});

test('with pathableWilds off, a hub is solid and has to be dug out', () => {
  const world = newWorld({ with: scripted({ pathableWilds: false, hubs: [{ id: 'a', x: 0, y: 900, r: 200 }] }) });
  const { tile } = world.terrain.generator.level.hubs[0];
  stage(world, { type: 'cave', tile, radius: 0 });
  expect([world.lanterns[0], world.terrain.isOpen(tile + 1)]).toEqual([Lantern.dark, false]);
});

test('a walker slides along rock and never enters it, and is quicker on a road', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(STILL), { size: 'max', maxLength: 40 }), (moves) => {
      const world = newWorld();
      carve(world, '. . # .\n# 1 . #\n. . # .');
      for (const move of moves) run(world, () => [inputOf(1, { move })], 6);
      expect(violations(world)).toEqual([]);
    }),
    { numRuns: 25 },
  );
  const strides = [-1, -4].map((row) => {
    const world = newWorld();
    standAt(world, 1, tileAtColumn(0, row));
    const { x } = world.crew.get(1);
    run(world, [inputOf(1, { move: 0 })]);
    return world.crew.get(1).x - x;
  });
  expect(strides).toEqual([7, 9.75]);
});

/** Winding tunnels, with a player, a gravestone, a wall and a machine somewhere in them. */
function randomCave(seed) {
  const world = newWorld();
  const random = new Random(seed);
  for (let tunnel = random.between(1, 4); tunnel > 0; tunnel--) {
    let tile = tileAtColumn(random.between(990, 1010), 0);
    for (let steps = random.between(5, 250); steps > 0; steps--) {
      if (rowOf(tile) < 0) tile = tileAtColumn(columnOf(tile), 0);
      open(world, tile);
      tile += NEIGHBOURS[random.between(0, 7) % 6];
    }
  }
  const anywhere = () => rockOf(world)[random.between(0, world.connected.size - 1)];
  standAt(world, 1, anywhere());
  stage(world, { type: 'health', player: 1, hp: 0 });
  act(world, 1, { type: 'giveUp' });
  for (const item of ['wall', 'excavator', 'torch']) {
    const tile = anywhere();
    standAt(world, 1, tile);
    give(world, 1, { [item]: 1 });
    act(world, 1, { type: 'place', item, tile, side: 0 });
  }
  standAt(world, 1, anywhere());
  return world;
}

function expectSound(world, spared) {
  const rock = rockOf(world);
  expect(leadingToSurface(rock)).toEqual(rock.sort());
  expect(rock).toEqual(expect.arrayContaining(spared));
  expect([protectedTiles(world), violations(world)]).toEqual([spared, []]);
}

test('no fill, at any count or bias, strands an open tile or a protected one, or fills more than its count', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.oneof(fc.nat(300), fc.constant(1e9)),
      fc.double({ min: -1, max: 1, noNaN: true }),
      (seed, count, bias) => {
        const world = randomCave(seed);
        const [spared, before] = [protectedTiles(world), world.connected.size];
        const plan = finish(
          planFill(world.connected, count, depthEagerness(bias, seed, rowOf(world.status.digFront)), spared),
        );
        finish(writeFill(world, plan));
        expectSound(world, spared);
        expect(world.connected.size).toBe(plan.size);
        expect(before - world.connected.size).toBeLessThanOrEqual(count);
      },
    ),
    { numRuns: 60 },
  );
});

test('no collapse strands anything either', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const world = randomCave(seed);
      const spared = protectedTiles(world);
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
      const spared = protectedTiles(world);
      const [plan, random] = [new TileSet(), new Random(seed)];
      for (const tile of rockOf(world)) if (!spared.includes(tile) && random.next() < keptShare) plan.add(tile);
      finish(writeFill(world, plan));
      expectSound(world, spared);
    }),
    { numRuns: 40 },
  );
});

test('a count beyond all open tiles leaves the shortest corridor to a player, and the whole of a lit hub', () => {
  const world = newWorld();
  arena(world, 9, 12);
  finish(writeFill(world, finish(planFill(world.connected, 1e9, () => 1, protectedTiles(world)))));
  expect(world.connected.size).toBe(13);
  stage(world, { type: 'hub', hub: 0, lit: true });
  const hub = protectedTiles(world);
  finish(writeFill(world, new TileSet()));
  expect(hub.length > 150 && hub.every((tile) => world.connected.has(tile))).toBe(true);
});

test('a positive bias takes deep tiles first, and a negative one shallow tiles', () => {
  const meanRowsFilled = [1, -1].map((bias) => {
    const world = newWorld();
    stage(world, { type: 'tunnels', tiles: 5000 });
    const before = rockOf(world);
    finish(
      writeFill(
        world,
        finish(planFill(world.connected, 1500, depthEagerness(bias, 1, rowOf(world.status.digFront)), [])),
      ),
    );
    const filled = before.filter((tile) => !world.terrain.isOpen(tile));
    expect(filled.length).toBe(1500);
    const meanRow = (tiles) => tiles.reduce((sum, tile) => sum + rowOf(tile), 0) / tiles.length;
    return meanRow(filled) / meanRow(before);
  });
  expect(meanRowsFilled[0]).toBeGreaterThan(1.5);
  expect(meanRowsFilled[1]).toBeLessThan(0.5);
});

test('ore comes back with the rock, and a chest does not', () => {
  const world = newWorld();
  const tiles = offsetsWithin(40).map((offset) => tileAtColumn(1000, 100) + offset);
  const before = tiles.map((tile) => world.terrain.materialAt(tile).id);
  arena(world, 40, 100);
  standAt(world, 1, tileAtColumn(0, -2));
  finish(writeFill(world, new TileSet()));
  expect(before).toEqual(expect.arrayContaining(['chest', 'copper']));
  expect(tiles.map((tile) => world.terrain.materialAt(tile).id)).toEqual(
    before.map((id) => (id === 'chest' ? 'stone' : id)),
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
  const world = newWorld();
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

test('with cave-ins each fall takes a life, a lantern refills them, and the last one begins a generation that keeps all', () => {
  const world = newWorld({ difficulty: 'hard' });
  const fall = () => {
    standAt(world, 1, tileAtColumn(0, 3));
    stage(world, { type: 'health', player: 1, hp: 0 });
    return act(world, 1, { type: 'giveUp' });
  };
  stage(world, { type: 'tunnels', tiles: 2000 }, { type: 'give', items: { coal: 4 } });
  fall();
  expect(world.status.lives).toBe(5);
  stage(world, { type: 'hub', hub: 0, lit: true });
  for (let lives = 6; lives > 1; lives--) fall();
  expect(world.status).toMatchObject({ lives: 1, generation: 1 });
  const dug = world.connected.size;
  give(world, 1, { tin: 2 });
  expect(fall()).toContainEqual({ type: 'collapsed' });
  expect(world.status).toMatchObject({ lives: 6, generation: 2 });
  expect([world.connected.size < dug / 2, world.lanterns[0], world.stash.get('coal'), violations(world)]).toEqual([
    true,
    Lantern.lit,
    4,
    [],
  ]);
  standAt(world, 1, tileAtColumn(0, 3));
  wait(world, 0.1);
  expect(bagOf(world, 1)).toEqual({ tin: 2 });
});

test.each([
  [{ difficulty: 'normal' }, 6],
  [{ difficulty: 'hard', caveIns: false }, 6],
  [{ difficulty: 'peaceful', caveIns: true }, 5],
])('cave-ins are on in hard worlds alone, unless the owner says otherwise: %o', (options, lives) => {
  const world = newWorld(options);
  stage(world, { type: 'health', player: 1, hp: 0 });
  act(world, 1, { type: 'giveUp' });
  expect(world.status.lives).toBe(lives);
});

test('a load fills stranded pockets, and moves whoever stood in one', () => {
  const world = newWorld();
  const pocket = tileAtColumn(1000, 50);
  world.terrain.remove(pocket);
  standAt(world, 1, pocket);
  const loaded = finish(loadWorld(quietContent, saveWorld(world)));
  expect([loaded.terrain.isOpen(pocket), loaded.crew.get(1).y < 0, violations(loaded)]).toEqual([false, true, []]);
});
