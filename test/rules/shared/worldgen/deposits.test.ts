import { expect, test } from 'vitest';
import { veinFrom } from '../../../../shared/features/twists/veins.ts';
import { NO_TILE, offsetsWithin, stepsBetween, tileAtColumn } from '../../../../shared/hex/tile.ts';
import { Terrain } from '../../../../shared/terrain/terrain.ts';
import { FIRST_MATERIAL, Generator, NO_HOLLOW, RIM } from '../../../../shared/worldgen/generator.ts';
import { createGenesis } from '../../../../shared/worldgen/genesis.ts';
import { genesisOfVersion1 } from '../../../support/chunk-hashes.ts';
import { byId } from '../../../support/mods.ts';
import { ringAround } from '../../../support/rules.ts';
import { content, isLikely } from '../../../support/world.ts';

const generatorOf = (seed) => new Generator(createGenesis(content, seed));
const materialOf = (generator, tile, rituals = 0) =>
  content.materials[generator.materialAt(tile, rituals) - FIRST_MATERIAL];

/** Rock far to the side of the level. */
function patchOf(firstRow, rows, columns = 600) {
  return Array.from({ length: rows * columns }, (_, at) =>
    tileAtColumn(500 + (at % columns), firstRow + Math.floor(at / columns)),
  );
}

function lodesIn(generator, patch) {
  const middles = patch.filter((tile) => generator.lodeAt(tile) === tile);
  return middles.map((middle) =>
    offsetsWithin(2)
      .map((offset) => middle + offset)
      .filter((tile) => generator.lodeAt(tile) === middle),
  );
}

function joinedTo(start, isPart) {
  const joined = new Set([start]);
  for (const tile of joined) for (const next of ringAround(tile, 1)) if (isPart(next)) joined.add(next);
  return joined;
}

test.each(content.layers.slice(2))(
  'the lodes of $id are 3 to 7 tiles of one of its ores, about one in 120 tiles',
  ({ firstRow, lodes: ores }) => {
    const generator = generatorOf(firstRow);
    const patch = patchOf(firstRow + 2, 32);
    const lodes = lodesIn(generator, patch);
    const oresOf = (lode) => [...new Set(lode.map((tile) => materialOf(generator, tile).id))].join();
    expect(new Set(lodes.map(({ length }) => length))).toEqual(new Set([3, 4, 5, 6, 7]));
    expect(ores.map(({ material }) => material)).toEqual(expect.arrayContaining([...new Set(lodes.map(oresOf))]));
    expect(patch.length / lodes.length).toBeGreaterThan(100);
    expect(patch.length / lodes.length).toBeLessThan(145);
  },
);

test('each ore of a band takes its weight of the lodes', () => {
  const generator = generatorOf(1);
  const { firstRow, lodes: ores } = byId(content.layers, 'slate');
  const middles = patchOf(firstRow, 100).filter((tile) => generator.lodeAt(tile) === tile);
  const total = ores.reduce((sum, { weight }) => sum + weight, 0);
  for (const { material, weight } of ores) {
    const count = middles.filter((tile) => materialOf(generator, tile).id === material).length;
    expect(isLikely(count, middles.length, weight / total), material).toBe(true);
  }
});

test('rituals turn some lodes exotic, whole, and never most of them', () => {
  const generator = generatorOf(1);
  const [{ material, fromRow, lodesPerRitual }] = content.exotics;
  const lodes = lodesIn(generator, patchOf(fromRow + 2, 60));
  const exoticAfter = (rituals) =>
    lodes.filter((lode) => lode.every((tile) => materialOf(generator, tile, rituals).id === material)).length;
  expect(exoticAfter(0)).toBe(0);
  expect(isLikely(exoticAfter(1), lodes.length, Math.min(0.25, lodesPerRitual))).toBe(true);
  expect(isLikely(exoticAfter(1000), lodes.length, 0.25)).toBe(true);
});

test.each([0, 1, 2])('with seed %i, ribs enclose no rock and touch no lode', (seed) => {
  const generator = generatorOf(seed);
  const { firstRow, lastRow } = byId(content.layers, 'stone');
  const patch = new Set(patchOf(firstRow - 1, lastRow - firstRow + 3, 200));
  const ribs = new Set([...patch].filter((tile) => generator.materialAt(tile, 0) === RIM));
  const isNearPatch = (tile) => patch.has(tile) || ringAround(tile, 1).some((next) => patch.has(next));
  const reached = joinedTo(patch.values().next().value, (tile) => !ribs.has(tile) && isNearPatch(tile));
  expect(ribs.size).toBeGreaterThan(500);
  expect([...patch].filter((tile) => !ribs.has(tile) && !reached.has(tile))).toEqual([]);
  expect([...ribs].filter((rib) => ringAround(rib, 1).some((next) => generator.lodeAt(next) !== NO_TILE))).toEqual([]);
});

test.each(content.layers.filter(({ twist }) => ['fissures', 'seams'].includes(twist?.kind)))(
  'each vein of $id is short enough to break whole',
  ({ firstRow, twist }) => {
    const terrain = new Terrain(generatorOf(1), content.materials);
    const material = byId(content.materials, twist.material);
    const isVein = (tile) => terrain.materialAt(tile) === material;
    const tiles = patchOf(firstRow, 48, 200).filter(isVein);
    expect(tiles.length).toBeGreaterThan(200);
    expect(tiles.filter((tile) => veinFrom(terrain, tile, material).length < joinedTo(tile, isVein).size)).toEqual([]);
  },
);

test.each([0, 1, 2])(
  "with seed %i, each pillar hangs by one tile from its cavern's wall, clear of the lantern",
  (seed) => {
    const generator = generatorOf(seed);
    const isSolid = (tile) => generator.hollowAt(tile) === NO_HOLLOW;
    let pillars = 0;
    for (const hub of generator.level.hubs) {
      const knobs = offsetsWithin(16)
        .map((offset) => hub.tile + offset)
        .filter((tile) => ringAround(tile, 1).every((next) => generator.isPillar(next)));
      pillars += knobs.length;
      expect(offsetsWithin(2).filter((offset) => isSolid(hub.tile + offset))).toEqual([]);
      for (const middle of knobs) {
        const held = joinedTo(middle, (tile) => isSolid(tile) && stepsBetween(tile, middle) <= 6);
        expect(ringAround(middle, 2).filter(isSolid)).toHaveLength(1);
        expect([...held].some((tile) => !generator.isPillar(tile))).toBe(true);
      }
    }
    expect(pillars).toBeGreaterThan(generator.level.hubs.length);
  },
);

test('a genesis of generator 1 has no lode, twist or pillar', () => {
  const generator = new Generator(genesisOfVersion1(1));
  const near = offsetsWithin(40).map((offset) => generator.level.hubs[5].tile + offset);
  const isNew = (tile) =>
    generator.lodeAt(tile) !== NO_TILE || generator.isPillar(tile) || generator.materialAt(tile, 0) === RIM;
  expect(near.filter(isNew)).toEqual([]);
  expect(generator.lesson).toBeUndefined();
});
