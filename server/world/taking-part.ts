import type { Player } from '../../shared/game/player.ts';
import { ticksIn } from '../../shared/game/time.ts';
import { distance, type Point } from '../../shared/hex/plane.ts';
import type { World } from './world.ts';

const IDLE_AFTER_TICKS = ticksIn(60);

/**
 * The players who count when a rule scales with the crew or needs a majority: those who are not away, have acted in the
 * last minute and, given a fight's circle, are inside it. So an idle friend makes nothing harder.
 */
export function takingPart(world: World, fight?: Point & { r: number }): Player[] {
  return [...world.crew.values()].filter(
    (player) =>
      !player.isAway &&
      world.tick - player.actedTick < IDLE_AFTER_TICKS &&
      (fight === undefined || distance(player, fight) <= fight.r),
  );
}
