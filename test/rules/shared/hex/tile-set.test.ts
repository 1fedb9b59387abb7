import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CELL_OFFSETS, chunkCentre, chunkOf } from '../../../../shared/hex/chunk.ts';
import { centreOf, distanceToTile, HEADINGS, headingOf, headingX, headingY } from '../../../../shared/hex/plane.ts';
import { NEIGHBOURS, tileAtColumn, tileUnder } from '../../../../shared/hex/tile.ts';
import { TileSet } from '../../../../shared/hex/tile-set.ts';

test('a tile set behaves as a Set, and its masks hold a bit for each cell', () => {
  const edits = fc.array(fc.tuple(fc.integer({ min: -20, max: 20 }), fc.integer({ min: -20, max: 20 }), fc.nat(3)), {
    size: 'xlarge',
    maxLength: 1500,
  });
  fc.assert(
    fc.property(
      fc.integer({ min: -2000, max: 2000 }),
      fc.integer({ min: -40, max: 1000 }),
      edits,
      (column, row, changes) => {
        const [fast, slow] = [new TileSet(), new Set()];
        for (const [across, down, kind] of changes) {
          const tile = tileAtColumn(column + across, row + down);
          for (const set of [fast, slow]) kind === 0 ? set.delete(tile) : set.add(tile);
        }
        expect([...fast.clone().toArray()].sort()).toEqual([...slow].sort());
        const chunk = chunkOf(tileAtColumn(column, row));
        const mask = fast.maskOf(chunk);
        const copy = new TileSet();
        copy.setMask(chunk, mask);
        expect([...copy.toArray()].sort()).toEqual([...slow].filter((tile) => chunkOf(tile) === chunk).sort());
        expect(
          [...CELL_OFFSETS].every(
            (offset, cell) => slow.has(chunkCentre(chunk) + offset) === Boolean((mask[cell >> 5] >>> (cell & 31)) & 1),
          ),
        ).toBe(true);
      },
    ),
    { numRuns: 40 },
  );
});

test('the tile under a point is the one with the nearest centre, and neighbours are 32 units apart', () => {
  fc.assert(
    fc.property(fc.integer({ min: -260_000, max: 260_000 }), fc.integer({ min: -7000, max: 110_000 }), (x, y) => {
      const at = { x: x / 4, y: y / 4 };
      const tile = tileUnder(at.x, at.y);
      for (const step of NEIGHBOURS) {
        expect(distanceToTile(at, tile)).toBeLessThanOrEqual(distanceToTile(at, tile + step) + 1e-9);
        expect(distanceToTile(centreOf(tile), tile + step)).toBeCloseTo(32);
      }
    }),
  );
});

test('each heading is the nearest to its own direction', () => {
  for (let heading = 0; heading < HEADINGS; heading++)
    expect(headingOf(headingX(heading), headingY(heading))).toBe(heading);
});
