import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  CELL_OFFSETS,
  CHUNK_CELLS,
  CHUNK_RADIUS,
  cellOf,
  chunkAt,
  chunkCentre,
  chunkOf,
  chunksAround,
} from '../../../../shared/hex/chunk.ts';
import { stepsBetween, tileAt, tileAtColumn } from '../../../../shared/hex/tile.ts';

const anyTile = fc
  .tuple(fc.integer({ min: -2048, max: 2047 }), fc.integer({ min: -66, max: 1023 }))
  .map(([column, row]) => tileAtColumn(column, row));

test('a chunk is a hexagon of 817 different cells', () => {
  const centre = chunkCentre(chunkAt(0, 0));
  expect(new Set(CELL_OFFSETS).size).toBe(CHUNK_CELLS);
  expect(Math.max(...CELL_OFFSETS.map((offset) => stepsBetween(centre, centre + offset)))).toBe(CHUNK_RADIUS);
});

test('chunk centres lie on the lattice of (33, -16) and (16, 17)', () => {
  expect(chunkCentre(chunkAt(1, 0))).toBe(tileAt(33, -16));
  expect(chunkCentre(chunkAt(-2, 3))).toBe(tileAt(-66 + 48, 32 + 51));
});

test('every tile lies in exactly one chunk, the one whose centre is within the radius', () => {
  fc.assert(
    fc.property(anyTile, (tile) => {
      const chunk = chunkOf(tile);
      const holders = chunksAround(chunk, 3).filter((near) => stepsBetween(chunkCentre(near), tile) <= CHUNK_RADIUS);
      expect(holders).toEqual([chunk]);
      expect(chunkCentre(chunk) + CELL_OFFSETS[cellOf(tile)]).toBe(tile);
    }),
    { numRuns: 2000 },
  );
});
