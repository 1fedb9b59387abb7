import { expect, test } from 'vitest';
import { chunkOf } from '../../../../shared/hex/chunk.ts';
import { distanceToTile } from '../../../../shared/hex/plane.ts';
import { offsetsWithin, tileAtColumn } from '../../../../shared/hex/tile.ts';
import { CAMP, CAMP_RADIUS, CAMP_TILE } from '../../../../shared/worldgen/camp.ts';
import { chunkAcross, layRoads } from '../../../../shared/worldgen/roads.ts';
import { levelGrid, Surface, surfaceGrid } from '../../../../shared/worldgen/surface.ts';

function faultsOf(grid, pieces) {
  const faults = pieces.get(grid.camp).kind === 'open' ? ['no road at the camp'] : [];
  for (const chunk of grid.chunks) {
    const { kind, rotation, exit } = pieces.get(chunk);
    if (kind === 'open') continue;
    if ((exit - rotation + 6) % 6 !== { left: 2, straight: 3, right: 4 }[kind]) faults.push(`${chunk} bends wrongly`);
    for (const [edge, end] of [
      [exit, 'rotation'],
      [rotation, 'exit'],
    ]) {
      const across = pieces.get(chunkAcross(chunk, edge));
      if (!grid.mayCross(chunk, edge) || (across !== undefined && across[end] !== (edge + 3) % 6))
        faults.push(`${chunk} ends at edge ${edge}`);
    }
  }
  return faults;
}

test('500 seeds each give roads that join up and pass the camp, and boulders and trees for a first pick', () => {
  const grid = surfaceGrid();
  const kinds = new Set();
  const nearCamp = offsetsWithin(18).map((offset) => CAMP_TILE + offset);
  for (let seed = 0; seed < 500; seed++) {
    const surface = new Surface(seed);
    expect(faultsOf(grid, surface.pieces)).toEqual([]);
    for (const { kind } of surface.pieces.values()) kinds.add(kind);
    const [boulders, trees] = ['boulder', 'tree'].map((prop) =>
      nearCamp.filter((tile) => surface.propAt(tile) === prop).map((tile) => distanceToTile(CAMP, tile)),
    );
    expect(boulders.length >= 6 && boulders.length <= 9 && trees.length >= 3).toBe(true);
    expect(Math.min(...boulders) > CAMP_RADIUS && Math.max(...boulders) < Math.min(...trees)).toBe(true);
    expect(surface.isRoad(tileAtColumn(0, -4))).toBe(true);
  }
  expect([...kinds].sort()).toEqual(['left', 'open', 'right', 'straight']);
});

test('every tile of the surface lies in a chunk of the grid', () => {
  const chunks = new Set(surfaceGrid().chunks);
  for (let column = -2048; column < 2048; column++)
    for (const row of [-66, -33, -1]) expect(chunks.has(chunkOf(tileAtColumn(column, row)))).toBe(true);
});

test('a level of any size has a valid layout, also when every attempt has failed', () => {
  for (const grid of [surfaceGrid(), levelGrid(1, 1), levelGrid(5, 10), levelGrid(24, 24)]) {
    for (const attempts of [0, 12]) expect(faultsOf(grid, layRoads(grid, 3, attempts))).toEqual([]);
  }
});
