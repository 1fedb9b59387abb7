import { isInSight } from '../../../shared/features/digging/dig-rules.ts';
import { pastPosition, type ServerEnemy } from '../../../shared/features/enemies/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import type { Stats } from '../../../shared/game/stats.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { centreOf, distance, headingX, headingY, type Point } from '../../../shared/hex/plane.ts';
import { NO_TILE, TILE_SIZE } from '../../../shared/hex/tile.ts';
import { ownTick } from '../../world/lag.ts';
import type { World } from '../../world/world.ts';
import { callOffAttack } from '../health/blows.ts';
import { enemiesThatWereNear } from './enemies.ts';
import { hurtEnemy } from './wounds.ts';

const MAX_HITS_PER_SWING = 3;
/** An enemy this close is hit whichever way the player faces. */
const POINT_BLANK = 0.6 * TILE_SIZE;
/** The cosine of half the swing's arc. */
const ARC = 0.25;

const at: Point = { x: 0, y: 0 };

function isInArc(world: World, player: Player, target: Point, reachTiles: number): boolean {
  const gap = distance(player, target);
  if (gap > reachTiles * TILE_SIZE) return false;
  const ahead = (target.x - player.x) * headingX(player.facing) + (target.y - player.y) * headingY(player.facing);
  return (ahead >= gap * ARC || gap < POINT_BLANK) && isInSight(world.terrain, player, target);
}

/**
 * Strikes the enemies that the player's screen showed ahead of them. A swing that hits nothing costs no time, so the
 * first blow lands the moment it can.
 */
export function swing(world: World, player: Player, { damage, swingTiles, swingSeconds }: Stats): void {
  const tick = ownTick(world, player);
  if (tick < player.readyTick || world.enemies.size + player.blows.length === 0) return;
  const struck: ServerEnemy[] = [];
  for (const enemy of enemiesThatWereNear(world, player, Math.ceil(swingTiles) + 1, tick)) {
    const isHit = isInArc(world, player, pastPosition(enemy, tick, at), swingTiles + enemy.kind.size / 4);
    if (isHit && struck.push(enemy) === MAX_HITS_PER_SWING) break;
  }
  // A hit pushes its enemy, so find all the targets before hitting any.
  for (const enemy of struck) {
    hurtEnemy(world, enemy, { kind: 'blow', damage, by: player, from: player });
    if (enemy.hp === 0 || enemy.since === world.tick) callOffAttack(world, enemy.id, tick);
  }
  // Also break off the attack of an enemy that has already burst, if this player's screen still showed it winding up.
  for (const { enemy, from, shot } of player.blows) {
    const hasBurst = shot === 0 && from !== NO_TILE && !world.enemies.has(enemy);
    if (hasBurst && isInArc(world, player, centreOf(from), swingTiles)) callOffAttack(world, enemy, tick);
  }
  if (struck.length > 0) player.readyTick = tick + ticksIn(swingSeconds);
}
