import { MAX_REWIND_TICKS } from '../../shared/features/health/blows.ts';
import type { Player } from '../../shared/game/player.ts';
import { SEEN_TICK_LIMIT } from '../../shared/protocol/input.ts';
import type { World } from './world.ts';

/** A client's clock can run this far ahead of the World's. */
const MAX_LEAD_TICKS = 15;

/**
 * Sets a player's lag from the tick that their input says the screen showed, within bounds: no later than the last
 * tick, no further back than the cap, and never earlier than the input before. An input that names no tick has no lag.
 */
export function noteLag(world: World, player: Player, seenTick: number | undefined): void {
  if (seenTick === undefined) {
    player.lagTicks = 0;
    return;
  }
  const claimed = ((world.tick - seenTick + SEEN_TICK_LIMIT + MAX_LEAD_TICKS) % SEEN_TICK_LIMIT) - MAX_LEAD_TICKS;
  const most = Math.min(MAX_REWIND_TICKS + 1, player.lagTicks + world.tick - player.lastInputTick);
  player.lagTicks = Math.max(1, Math.min(most, claimed));
}

/** The tick in which a player's latest input would have run, had it taken no time to come. */
export function ownTick(world: World, { lagTicks }: Player): number {
  return world.tick - Math.max(0, lagTicks - 1);
}
