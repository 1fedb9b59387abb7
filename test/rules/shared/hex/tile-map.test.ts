import fc from 'fast-check';
import { expect, test } from 'vitest';
import { offsetsWithin, tileAt } from '../../../../shared/hex/tile.ts';
import { TileMap } from '../../../../shared/hex/tile-map.ts';

const anyTile = fc.tuple(fc.integer({ min: -500, max: 500 }), fc.nat(900)).map(([q, row]) => tileAt(q, row));

test('an entry is never overlooked from a tile within so many steps of it', () => {
  fc.assert(
    fc.property(anyTile, fc.nat(40), (tile, halfSteps) => {
      const map = new TileMap().set(tile, true);
      const steps = halfSteps / 2;
      expect(offsetsWithin(steps).filter((offset) => !map.mayHaveWithin(tile + offset, steps))).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

test('an entry that is far off, or gone, is ruled out', () => {
  const map = new TileMap().set(tileAt(0, 100), true);
  expect(map.mayHaveWithin(tileAt(0, 150), 6), 'far off').toBe(false);
  map.delete(tileAt(0, 100));
  expect(map.mayHaveWithin(tileAt(0, 100), 6), 'gone').toBe(false);
});
