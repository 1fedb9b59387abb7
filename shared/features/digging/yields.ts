import type { Material } from '../../content/terrain-schema.ts';
import type { Tile } from '../../hex/tile.ts';
import type { Terrain } from '../../terrain/terrain.ts';
import { pickWeighted, roll } from '../../worldgen/random.ts';

const YIELD_SALT = 50;

/** How many of its item a tile holds. It follows from the seed, so a cut's outline can say just what the cut will pay. */
export function yieldAt({ generator }: Terrain, tile: Tile, { yieldWeights }: Material): number {
  if (yieldWeights === undefined) return 1;
  return 1 + pickWeighted(yieldWeights, (weight) => weight, roll(generator.genesis.seed, YIELD_SALT, tile));
}
