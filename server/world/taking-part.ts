import type { Player } from '../../shared/game/player.ts';
import { ticksIn } from '../../shared/game/time.ts';
import { distance, type Point } from '../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../shared/hex/tile.ts';
import type { World } from './world.ts';

const IDLE_AFTER_TICKS = ticksIn(60);
/** A companion this near to a person is with them. */
const COMPANY_RADIUS = 40 * TILE_SIZE;

/**
 * The people who count when a rule scales with the crew or needs a majority: those who are not away, have acted in the
 * last minute and, given a fight's circle, are inside it. So an idle friend makes nothing harder.
 */
export function takingPart(world: World, fight?: Point & { r: number }): Player[] {
  return [...world.crew.values()].filter(
    (player) =>
      !player.isCompanion &&
      !player.isAway &&
      world.tick - player.actedTick < IDLE_AFTER_TICKS &&
      (fight === undefined || distance(player, fight) <= fight.r),
  );
}

export function companionsWith(world: World, people: readonly Player[]): Player[] {
  return [...world.crew.values()].filter(
    (mate) => mate.isCompanion && !mate.isAway && people.some((person) => distance(person, mate) <= COMPANY_RADIUS),
  );
}

/** How many these people count as for a fight's size. Each companion with them adds a share of one. */
export function crewWeight(world: World, people: readonly Player[]): number {
  return people.length + world.catalog.balance.companions.weight * companionsWith(world, people).length;
}
