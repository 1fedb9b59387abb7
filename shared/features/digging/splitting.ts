import type { Material } from '../../content/terrain-schema.ts';
import type { Stats } from '../../game/stats.ts';
import { type Point, sideToward } from '../../hex/plane.ts';
import { centreX, centreY, NEIGHBOURS, type Tile } from '../../hex/tile.ts';
import { veinFrom } from '../twists/veins.ts';
import { type Ground, hardness } from './dig-rules.ts';

/** The further tiles that break with one that was just dug: the rest of a fissure, or plain rock in line behind it. */
export function tilesSplitBy(ground: Ground, digger: Point, stats: Stats, tile: Tile, material: Material): Tile[] {
  const { terrain } = ground;
  if (material.kind === 'fissure')
    return veinFrom(terrain, tile, material).filter((next) => hardness(ground, stats, next).ok);
  const side = sideToward(centreX(tile) - digger.x, centreY(tile) - digger.y);
  const { twist } = terrain.generator.bandAt(tile);
  const grainTiles = twist?.kind === 'grain' && terrain.generator.grainAt(tile) === side % 3 ? twist.runTiles : 0;
  const run: Tile[] = [];
  for (let next = tile + NEIGHBOURS[side]; run.length < grainTiles + stats.pierceTiles; next += NEIGHBOURS[side]) {
    // Ore is never split, since that would cost its digger the cut.
    if (material.kind !== 'rock' || terrain.materialAt(next)?.kind !== 'rock' || !hardness(ground, stats, next).ok)
      break;
    run.push(next);
  }
  return run;
}
