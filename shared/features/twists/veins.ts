import type { Material } from '../../content/terrain-schema.ts';
import { NEIGHBOURS, type Tile } from '../../hex/tile.ts';
import type { Terrain } from '../../terrain/terrain.ts';

/** Two veins that cross are no longer than this. */
const MAX_VEIN_TILES = 24;

/** The tiles of this material that are joined to a tile, nearest first, starting with itself. */
export function veinFrom(terrain: Terrain, start: Tile, material: Material): Tile[] {
  const vein = new Set([start]);
  for (const tile of vein) {
    for (const step of NEIGHBOURS) {
      if (vein.size < MAX_VEIN_TILES && terrain.materialAt(tile + step) === material) vein.add(tile + step);
    }
  }
  return [...vein];
}
