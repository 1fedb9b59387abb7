import { isGuardian } from '../../../shared/features/lanterns/terms.ts';
import { distance, distanceToTile, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';

/** A stand reaches this far beyond its cavern's rim, so that digging there is part of it. */
const RIM_DEPTH = 5 * TILE_SIZE;
/** A stand also reaches this far round a guardian that hides in the rock and must be cut out. */
const LAIR_REACH = 7 * TILE_SIZE;

export function isInCavern(world: World, hub: number, at: Point): boolean {
  const cavern = world.terrain.generator.level.hubs[hub];
  return distance(at, cavern) <= cavern.r + RIM_DEPTH;
}

/** Whether a place is part of the fight for a lantern. */
export function isInStand(world: World, hub: number, at: Point): boolean {
  if (isInCavern(world, hub, at)) return true;
  for (const enemy of world.enemies.values()) {
    const isLair = enemy.stand === hub && enemy.kind.hurtBy === 'cuts' && isGuardian(world, enemy);
    if (isLair && distanceToTile(at, enemy.to) <= LAIR_REACH) return true;
  }
  return false;
}
