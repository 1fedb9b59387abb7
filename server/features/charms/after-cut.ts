import type { ServerPiece } from '../../../shared/features/cutting/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { centreOf, distance, HEADINGS } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';
import { heal } from '../health/health.ts';
import { launch } from '../shots/shots.ts';

const HEALING_REACH = 10 * TILE_SIZE;
const SHARD = { tilesPerSecond: 14, rangeTiles: 9 };

export function afterCut(world: World, cutter: Player, { tiles }: ServerPiece, hadOre: boolean): void {
  const { shardBlows, cutHealing, damage } = statsOf(world.catalog, cutter);
  const middle = centreOf(tiles[tiles.length >> 1]);
  for (let side = 0; side < 6 && shardBlows > 0; side++) {
    launch(
      world,
      middle,
      Math.round((side * HEADINGS) / 6),
      { ...SHARD, damage: damage * shardBlows },
      { shooter: cutter.id },
    );
  }
  for (const mate of hadOre && cutHealing > 0 ? world.crew.values() : []) {
    if (mate.hp > 0 && distance(mate, middle) <= HEALING_REACH) heal(world, mate, cutHealing);
  }
}
