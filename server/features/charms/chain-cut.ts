import { isRock } from '../../../shared/features/cutting/pieces.ts';
import { hardness } from '../../../shared/features/digging/dig-rules.ts';
import { veinFrom } from '../../../shared/features/twists/veins.ts';
import type { Stats } from '../../../shared/game/stats.ts';
import { NEIGHBOURS, type Tile } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';

/** The tiles that a shattered piece breaks in a chain: a crack through the rock to the nearest ore, and that ore. */
export function tilesSetOffBy(world: World, stats: Stats, piece: readonly Tile[]): Tile[] {
  const { terrain } = world;
  const cracks = new Map(piece.map((tile): [Tile, Tile[]] => [tile, []]));
  for (const [tile, crack] of cracks) {
    for (const next of crack.length < stats.chainTiles ? NEIGHBOURS.map((step) => tile + step) : []) {
      if (cracks.has(next) || !(terrain.dug.has(next) || (isRock(terrain, next) && hardness(world, stats, next).ok)))
        continue;
      const material = terrain.materialAt(next);
      if (material?.kind === 'ore')
        return [...new Set([...crack, next, ...veinFrom(terrain, next, material)])].filter(
          (each) => hardness(world, stats, each).ok,
        );
      cracks.set(next, [...crack, next]);
    }
  }
  return [];
}
