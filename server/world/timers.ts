import type { Fixture, FixtureOf } from '../../shared/game/fixtures.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import { regrow } from '../features/digging/regrowth.ts';
import { runExcavator } from '../features/excavator/excavator.ts';
import { healWall } from '../features/walls/walls.ts';
import { liftFixture } from './fixtures.ts';
import type { World } from './world.ts';

const TIMER_GRAIN_TICKS = 5;

/** What each kind of fixture does when its tile's timer runs out. Null for one that never sets it. */
const ON_TIMER: { [Kind in Fixture['kind']]: ((world: World, tile: Tile, fixture: FixtureOf<Kind>) => void) | null } = {
  wall: healWall,
  torch: null,
  excavator: runExcavator,
  spring: null,
  gas: liftFixture,
};

/** Runs the tiles whose time has come. Only what is at work has a timer, so a wall at rest costs nothing. */
export function runTimers(world: World): void {
  if (world.tick % TIMER_GRAIN_TICKS !== 0) return;
  for (const [tile, dueTick] of world.timers) {
    if (dueTick > world.tick) continue;
    world.timers.delete(tile);
    const fixture = world.fixtures.get(tile);
    if (fixture === undefined) regrow(world, tile);
    else ON_TIMER[fixture.kind]?.(world, tile, fixture as never);
  }
}
