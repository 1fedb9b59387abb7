import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeFill } from '../../../server/step/fill.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { NEIGHBOURS, offsetsWithin, TILE_SIZE, tileAt, tileAtColumn, tileUnder } from '../../../shared/hex/tile.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import { STILL } from '../../../shared/protocol/input.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { snap } from '../../../shared/terrain/movement.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { balance, leadingToSurface, openTiles, plainWorld, rockOf, scriptLevel } from '../../support/rules.ts';
import { carve, inputOf, newWorld, run, stage, standAt, violations } from '../../support/world.ts';

test('the connected set is right after each opening, in whatever order tiles open', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { size: 'max', maxLength: 70 }), (cells) => {
      const world = plainWorld();
      for (const [column, row] of cells) {
        openTiles(world, tileAtColumn(1000 + column, row));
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
  const hollow = offsetsWithin(60)
    .map((offset) => generator.level.hubs[0].tile + offset)
    .filter((tile) => generator.hollowAt(tile) === 0);
  const openOnes = () => hollow.filter((tile) => world.connected.has(tile));
  const top = Math.min(...hollow);
  expect(hollow.length).toBeGreaterThan(150);
  stage(world, { type: 'cave', tile: top + 2 * NEIGHBOURS[4], radius: 0 });
  expect(openOnes()).toEqual([]);
  expect(stage(world, { type: 'cave', tile: top + NEIGHBOURS[4], radius: 0 })).toEqual([
    { type: 'hollowOpened', hub: 0 },
  ]);
  expect(openOnes()).toEqual(hollow);
  expect([...world.lanterns].filter((state) => state !== Lantern.sealed)).toEqual([Lantern.dark]);

  runToEnd(writeFill(world, new TileSet()));
  expect(hollow.filter((tile) => world.terrain.materialAt(tile).kind !== 'rock')).toEqual([]);
  stage(world, { type: 'cave', tile: top, radius: 0 });
  expect(openOnes()).toEqual([top]);
});

const scripted = (level) => plainWorld({ edit: (data) => scriptLevel(data, level) });

test('a hollow opens any other that it touches', () => {
  const world = scripted({ hubs: [0, 380, 2000].map((x) => ({ id: `at${x}`, x, y: 900, r: 200 })) });
  const stateOf = (hub) => world.lanterns[hub];
  stage(world, { type: 'cave', tile: tileUnder(0, 700), radius: 0 });
  expect({ opened: stateOf(0), touching: stateOf(1), apart: stateOf(2) }).toEqual({
    opened: Lantern.dark,
    touching: Lantern.dark,
    apart: Lantern.sealed,
  });
  expect(violations(world)).toEqual([]);
});

test('with pathableWilds off, a hub is solid and has to be dug out', () => {
  const world = scripted({ pathableWilds: false, hubs: [{ id: 'a', x: 0, y: 900, r: 200 }] });
  const { tile } = world.terrain.generator.level.hubs[0];
  stage(world, { type: 'cave', tile, radius: 0 });
  expect(world.lanterns[0]).toBe(Lantern.dark);
  expect(world.terrain.isOpen(tile + 1)).toBe(false);
});

test('a walker slides along rock and never enters it', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(STILL), { size: 'max', maxLength: 40 }), (moves) => {
      const world = plainWorld();
      carve(world, '. . # .\n# 1 . #\n. . # .');
      for (const move of moves) run(world, () => [inputOf(1, { move })], 6);
      expect(violations(world)).toEqual([]);
    }),
    { numRuns: 25 },
  );
});

test.each([
  { ground: 'meadow', row: -1, factor: 1 },
  { ground: 'road', row: -4, factor: balance.player.roadSpeed },
])('on the $ground a walker has $factor times their speed', ({ row, factor }) => {
  const world = plainWorld();
  standAt(world, 1, tileAtColumn(0, row));
  const { x } = world.crew.get(1);
  run(world, [inputOf(1, { move: 0 })]);
  expect(world.crew.get(1).x - x).toBe(snap((factor * balance.player.tilesPerSecond * TILE_SIZE) / TICKS_PER_SECOND));
});
