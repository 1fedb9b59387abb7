import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { createCatalog } from '../../../../shared/content/catalog.ts';
import { pieceAt, piecesBeside, tilesHolding } from '../../../../shared/features/cutting/pieces.ts';
import { planCut } from '../../../../shared/features/cutting/plan.ts';
import { statsOf } from '../../../../shared/game/stats.ts';
import { NEIGHBOURS, offsetsWithin, tileAtColumn } from '../../../../shared/hex/tile.ts';
import { Terrain } from '../../../../shared/terrain/terrain.ts';
import { Generator } from '../../../../shared/worldgen/generator.ts';
import { createGenesis } from '../../../../shared/worldgen/genesis.ts';
import { Random } from '../../../../shared/worldgen/random.ts';
import { ringAround } from '../../../support/rules.ts';
import { content } from '../../../support/world.ts';

const catalog = createCatalog(content);
const generator = new Generator(createGenesis(content, 1));
const statsWith = (tool) => statsOf(catalog, { tool, light: 'lit', worn: [], strengthened: [] });

/** Real rock round a lode, with its ribs, veins and ores, and some winding tunnels through it. */
function lodeAmongTunnels(seed, row) {
  const random = new Random(seed);
  const terrain = new Terrain(generator, content.materials);
  const near = offsetsWithin(16).map((offset) => tileAtColumn(500 + (seed % 1400), row) + offset);
  const middle = near.find((tile) => generator.lodeAt(tile) === tile);
  const core = [middle, ...ringAround(middle, 1).filter((tile) => generator.lodeAt(tile) === middle)];
  for (let tunnel = random.between(0, 3); tunnel > 0; tunnel--) {
    let tile = middle + 3 * NEIGHBOURS[random.between(0, 5)];
    for (let steps = 0; steps < 15; steps++, tile += NEIGHBOURS[random.between(0, 5)])
      if (!core.includes(tile)) terrain.remove(tile);
  }
  const plainRing = [...new Set(core.flatMap((tile) => ringAround(tile, 1)))].filter(
    (tile) => !core.includes(tile) && !terrain.isOpen(tile),
  );
  return { ground: { terrain, catalog }, core, plainRing };
}

test('digging the ring of a planned cut frees just its piece, and no tile of the ring is spare', () => {
  const outcomes = { planned: 0, shorter: 0, impossible: 0 };
  fc.assert(
    fc.property(
      fc.nat(),
      fc.integer({ min: 75, max: 900 }),
      fc.constantFrom('iron_pick', 'ember_pick'),
      (seed, row, tool) => {
        const { ground, core, plainRing } = lodeAmongTunnels(seed, row);
        const stats = statsWith(tool);
        const plan = planCut(ground, stats, core);
        expect(plan === undefined).toBe(tilesHolding(ground, stats, [...core, ...plainRing]).length > 0);
        outcomes[plan === undefined ? 'impossible' : 'planned']++;
        if (plan === undefined) return;
        outcomes.shorter += Number(plan.ring.length < plainRing.length);
        expect(tilesHolding(ground, stats, [...plan.ring, ...plan.piece])).toEqual([]);
        expect(plan.piece).toEqual(expect.arrayContaining(core));
        for (const tile of plan.ring) ground.terrain.remove(tile);
        const freed = () => pieceAt(ground.terrain, core[0], stats.maxPieceTiles)?.sort();
        expect(freed()).toEqual(plan.piece.toSorted());
        for (const tile of plan.ring) expect(ringAround(tile, 1).some((next) => plan.piece.includes(next))).toBe(true);
      },
    ),
    { numRuns: 300 },
  );
  for (const [outcome, count] of Object.entries(outcomes)) expect(count, outcome).toBeGreaterThan(10);
});

test('the search beside a dig looks at a bounded number of tiles, however much rock there is', () => {
  const terrain = new Terrain(generator, content.materials);
  const tile = tileAtColumn(1000, 500);
  for (const step of [-1, 0, 1]) terrain.remove(tile + step);
  const lookups = vi.spyOn(terrain.dug, 'has');
  expect(piecesBeside(terrain, [tile], 61)).toEqual([]);
  expect(lookups.mock.calls.length).toBeLessThan(2 * 6 * 62);
});
