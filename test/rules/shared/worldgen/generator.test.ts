import { expect, test } from 'vitest';
import { distance } from '../../../../shared/hex/plane.ts';
import { centreX, centreY, ROW_HEIGHT, tileAtColumn, tileUnder } from '../../../../shared/hex/tile.ts';
import { Terrain } from '../../../../shared/terrain/terrain.ts';
import { Generator, NO_HOLLOW, RIM } from '../../../../shared/worldgen/generator.ts';
import { createGenesis } from '../../../../shared/worldgen/genesis.ts';
import { createLevel } from '../../../../shared/worldgen/level.ts';
import { WILDS } from '../../../../shared/zones/zone-grid.ts';
import { chunkHashes, PINNED_HASHES } from '../../../support/chunk-hashes.ts';
import { content, contentWith, isLikely } from '../../../support/world.ts';

/** Lodes and twists have tests of their own. */
const scattered = contentWith(({ layers }) =>
  layers.map((band) => Object.assign(band, { lodes: [], twist: undefined })),
);
const terrainOf = (seed, data = scattered) => new Terrain(new Generator(createGenesis(data, seed)), data.materials);

/** Materials by id, in rows far to the side of the level. */
function census(terrain, firstRow, lastRow) {
  const counts = { all: 0 };
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = 400; column < 2000; column++, counts.all++) {
      const { id } = terrain.materialAt(tileAtColumn(column, row));
      counts[id] = (counts[id] ?? 0) + 1;
    }
  }
  return counts;
}

test('each generator gives its pinned chunks, for ever', () => {
  expect(chunkHashes()).toEqual(PINNED_HASHES);
});

test('the game ships seven bands and eight ores or more, beginning with surface, dirt and clay', () => {
  expect(content.layers.slice(0, 3).map(({ id }) => id)).toEqual(['surface', 'dirt', 'clay']);
  expect(content.layers.length).toBeGreaterThanOrEqual(7);
  const ores = content.materials.filter(({ kind }) => kind === 'ore');
  expect(ores.length).toBeGreaterThanOrEqual(8);
  expect(new Set(ores.map(({ shape }) => shape)).size).toBe(ores.length);
});

test.each(content.layers.slice(1))(
  'each inclusion of $id takes its own slice of chance',
  ({ firstRow, lastRow, blendDepth, inclusions, material }) => {
    const counts = census(terrainOf(0), firstRow, Math.min(firstRow + 60, lastRow - blendDepth));
    for (const inclusion of inclusions)
      expect(isLikely(counts[inclusion.material], counts.all, inclusion.chance), inclusion.material).toBe(true);
    expect(Object.keys(counts).sort()).toEqual(['all', material, ...inclusions.map((each) => each.material)].sort());
  },
);

test('in the last rows of a band, tiles come from the next with rising chance', () => {
  const { generator } = terrainOf(5);
  const { lastRow, blendDepth } = content.layers[3];
  for (let rowsIn = 0; rowsIn <= blendDepth; rowsIn++) {
    const tiles = Array.from({ length: 4000 }, (_, index) => tileAtColumn(index - 2000, lastRow - blendDepth + rowsIn));
    expect(
      isLikely(tiles.filter((tile) => generator.blendedBandOf(tile) === 4).length, 4000, rowsIn / (blendDepth + 1)),
    ).toBe(true);
  }
});

test('the world is 4,096 columns wide with 66 rows of surface and 1,024 of rock, inside a rim', () => {
  const terrain = terrainOf(1);
  const edges = {
    left: [tileAtColumn(-2048, 5), tileAtColumn(-2049, 5)],
    right: [tileAtColumn(2047, 5), tileAtColumn(2048, 5)],
    top: [tileAtColumn(0, -66), tileAtColumn(0, -67)],
    bottom: [tileAtColumn(0, 1023), tileAtColumn(0, 1024)],
  };
  for (const [edge, [inside, outside]] of Object.entries(edges)) {
    expect(terrain.indexAt(inside), edge).not.toBe(RIM);
    expect(terrain.indexAt(outside), edge).toBe(RIM);
  }
  expect(terrain.damage(tileAtColumn(0, 1024), 5)).toBe(false);
});

test('a tile resolves as changed, else generated, and only the changes are kept', () => {
  const terrain = terrainOf(1);
  const tile = tileAtColumn(500, 100);
  const generated = terrain.indexAt(tile);
  census(terrain, 90, 110);
  const kept = () => ({ dug: terrain.dug.size, marks: terrain.marks.size });
  expect(kept()).toEqual({ dug: 0, marks: 0 });
  expect(terrain.damage(tile, 0.5)).toBe(false);
  expect(terrain.marks.get(tile)).toEqual({
    material: generated,
    hp: terrain.materialAt(tile).hp / 2,
    maxHp: terrain.materialAt(tile).hp,
  });
  expect(terrain.damage(tile, 0.5)).toBe(true);
  expect(terrain.isOpen(tile)).toBe(true);
  expect(kept()).toEqual({ dug: 1, marks: 0 });
  terrain.set(tile, generated + 1);
  expect(terrain.indexAt(tile)).toBe(generated + 1);
  expect(terrain.generatedAt(tile)).toBe(generated);
  expect(kept()).toEqual({ dug: 0, marks: 1 });
});

test('exotic ores appear only after a ritual, more with each, and never in a plug or by hand', () => {
  const terrain = terrainOf(2);
  const [{ material, chancePerRitual }] = content.exotics;
  expect(census(terrain, 60, 66)[material]).toBeUndefined();
  const plain = census(terrain, 60, 66).stone;
  for (const rituals of [1, 4]) {
    terrain.setRituals(rituals);
    expect(isLikely(census(terrain, 60, 66)[material], plain, rituals * chancePerRitual)).toBe(true);
  }
  const everywhere = terrainOf(
    2,
    contentWith(({ exotics }) => Object.assign(exotics[0], { fromRow: 0, chancePerRitual: 1, maxChance: 1 })),
  );
  everywhere.setRituals(1);
  expect(census(everywhere, 0, 55)[material]).toBeUndefined();
  const { hubs, spokes } = everywhere.generator.level;
  for (const { from, to } of spokes) expect(everywhere.materialAt(middleOf(hubs[from], hubs[to])).kind).toBe('rock');
});

function middleOf(a, b) {
  const share = (a.r + distance(a, b) - b.r) / 2 / distance(a, b);
  return tileUnder(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share);
}

test('every precomputed level has its hubs inside its bounds, and a plug across each spoke', () => {
  for (let seed = 0; seed < 12; seed++) {
    const generator = new Generator(createGenesis(content, seed));
    const { hubs, spokes, bounds, heart, spokeHalfWidth } = generator.level;
    const { spokeWidthMin, spokeWidthMax, spokeWidth } = content.level;
    expect(spokeHalfWidth).toBeCloseTo((spokeWidthMin + (spokeWidthMax - spokeWidthMin) * spokeWidth) / 2);
    expect(
      hubs.every(({ x, y, r }) => x - r > bounds.left && x + r < bounds.right && y - r > 0 && y + r < bounds.bottom),
    ).toBe(true);
    expect(hubs[heart].y).toBe(Math.max(...hubs.map(({ y }) => y)));
    expect(spokes.length).toBe(hubs.length - 1);
    const plugs = spokes.map(({ from, to }) => middleOf(hubs[from], hubs[to]));
    expect(plugs.every((plug) => generator.zones.structureAt(centreX(plug), centreY(plug)) !== WILDS)).toBe(true);
    // Where another gallery crosses just there, that one's tiles are hollow.
    expect(plugs.filter((plug) => generator.hollowAt(plug) !== NO_HOLLOW).length).toBeLessThanOrEqual(2);
  }
});

test("a scripted level's bounds are its hubs' box plus 2,000 units", () => {
  const hubs = [
    { id: 'a', x: -100, y: 20 * ROW_HEIGHT, r: 100 },
    { id: 'b', x: 900, y: 3000, r: 200 },
  ];
  const level = createLevel(
    createGenesis({ ...content, level: { ...content.level, mode: 'scripted', hubs, spokes: [['a', 'b']] } }, 1),
  );
  expect(level.bounds).toEqual({ left: -2200, right: 3100, top: 20 * ROW_HEIGHT - 2100, bottom: 5200 });
  expect(level).toMatchObject({ heart: 1, spokes: [{ from: 0, to: 1 }] });
});
