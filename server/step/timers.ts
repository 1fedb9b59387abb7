import { regrow } from '../features/digging/regrowth.ts';
import type { World } from '../world/world.ts';
import { rulesOf } from './fixture-rules.ts';

const TIMER_GRAIN_TICKS = 5;

/** Runs the tiles whose time has come. Only what is at work has a timer, so a wall at rest costs nothing. */
export function runTimers(world: World): void {
  if (world.tick % TIMER_GRAIN_TICKS !== 0) return;
  for (const [tile, dueTick] of world.timers) {
    if (dueTick > world.tick) continue;
    world.timers.delete(tile);
    const fixture = world.fixtures.get(tile);
    if (fixture === undefined) regrow(world, tile);
    else rulesOf(fixture).onTimer?.(world, tile, world.fixtures.edit(tile, fixture));
  }
}
