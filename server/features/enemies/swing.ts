import { isInSight } from '../../../shared/features/digging/dig-rules.ts';
import { enemyPosition, type ServerEnemy } from '../../../shared/features/enemies/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import type { Stats } from '../../../shared/game/stats.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { headingX, headingY, length, type Point } from '../../../shared/hex/plane.ts';
import { offsetsWithin, TILE_SIZE, tileUnder } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';
import { hurtEnemy } from './wounds.ts';

const MAX_HITS_PER_SWING = 3;
/** An enemy this close is hit whichever way the player faces. */
const POINT_BLANK = 0.6 * TILE_SIZE;
/** The cosine of half the swing's arc. */
const ARC = 0.25;

const at: Point = { x: 0, y: 0 };

/** Strikes the enemies ahead. A swing that hits nothing costs no time, so the first blow lands the moment it can. */
export function swing(world: World, player: Player, { damage, swingTiles, swingSeconds }: Stats): void {
  if (world.tick < player.readyTick || world.enemies.size === 0) return;
  const tile = tileUnder(player.x, player.y);
  const struck: ServerEnemy[] = [];
  for (const step of offsetsWithin(Math.ceil(swingTiles) + 1)) {
    const enemy = world.enemiesByTile.get(tile + step);
    if (enemy === undefined) continue;
    enemyPosition(enemy, world.tick, at);
    const dx = at.x - player.x;
    const dy = at.y - player.y;
    const gap = length(dx, dy);
    const isAhead = dx * headingX(player.facing) + dy * headingY(player.facing) >= gap * ARC;
    if (gap > (swingTiles + enemy.kind.size / 4) * TILE_SIZE || !(isAhead || gap < POINT_BLANK)) continue;
    if (isInSight(world.terrain, player, at) && struck.push(enemy) === MAX_HITS_PER_SWING) break;
  }
  // A blow moves its enemy, so none lands until all are found.
  for (const enemy of struck) hurtEnemy(world, enemy, { kind: 'blow', damage, by: player, from: player });
  if (struck.length > 0) player.readyTick = world.tick + ticksIn(swingSeconds);
}
