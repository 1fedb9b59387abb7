// Gives each enemy its turn to think, and removes those that have lost the crew.

import { type ServerEnemy, Stance } from '../../../shared/features/enemies/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { centreX, centreY, TILE_SIZE, tileUnder } from '../../../shared/hex/tile.ts';
import { NO_WAY } from '../../world/distance-fields.ts';
import type { World } from '../../world/world.ts';
import { isInStand } from '../lanterns/defenders.ts';
import { continueCharge, landAttack } from './attacks.ts';
import { BEHAVIOURS, goToLantern } from './behaviours.ts';
import { isUnderground, removeEnemy, setCourse } from './enemies.ts';
import { wander } from './moves.ts';

/** An enemy this far from everyone leaves at once, unless it belongs to a stand. */
const LEAVE_DISTANCE = 36 * TILE_SIZE;
/** An enemy that can reach no player leaves sooner or later, once it is buried or further away than this. */
const UNSEEN_DISTANCE = 12 * TILE_SIZE;
const GIVE_UP_CHANCE = 0.05;

/** An enemy thinks only when its course runs out, a few times a second. */
export function moveEnemies(world: World): void {
  if (world.enemies.size === 0) return;
  for (const enemy of world.enemies.values()) {
    if (world.tick < enemy.until) continue;
    if (enemy.stance === Stance.windup) landAttack(world, enemy);
    else if (enemy.stance === Stance.charge) continueCharge(world, enemy);
    else hunt(world, enemy);
  }
}

function hunt(world: World, enemy: ServerEnemy): void {
  const x = centreX(enemy.to);
  const y = centreY(enemy.to);
  let quarry: Player | undefined;
  let quarrySquare = Infinity;
  let nearestSquare = Infinity;
  const hasStand = world.stands.has(enemy.stand);
  for (const player of world.crew.values()) {
    const square = (player.x - x) * (player.x - x) + (player.y - y) * (player.y - y);
    nearestSquare = Math.min(nearestSquare, square);
    // A stand's enemies never follow a player out of the stand, which would then have to wait for them.
    if (
      player.hp === 0 ||
      player.isAway ||
      square >= quarrySquare ||
      (hasStand && !isInStand(world, enemy.stand, player))
    )
      continue;
    quarry = player;
    quarrySquare = square;
  }
  if (!hasStand && leaves(world, enemy, Math.sqrt(nearestSquare), quarry)) removeEnemy(world, enemy);
  else if (quarry !== undefined) BEHAVIOURS[enemy.kind.behaviour](world, enemy, quarry);
  else if (hasStand && enemy.kind.behaviour !== 'borer') goToLantern(world, enemy);
  else if (enemy.isBuried) setCourse(world, enemy, Stance.idle);
  else wander(world, enemy);
}

function leaves(world: World, enemy: ServerEnemy, nearest: number, quarry: Player | undefined): boolean {
  if (nearest > LEAVE_DISTANCE) return true;
  if (nearest <= UNSEEN_DISTANCE && !enemy.isBuried) return false;
  return (quarry === undefined || !canGetAt(world, enemy, quarry)) && world.random.next() < GIVE_UP_CHANCE;
}

function canGetAt(world: World, enemy: ServerEnemy, player: Player): boolean {
  const tile = tileUnder(player.x, player.y);
  return enemy.isBuried ? isUnderground(world, tile) : world.distances.of(player.id, tile).stepsTo(enemy.to) !== NO_WAY;
}
