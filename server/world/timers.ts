import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { distanceToTile } from '../../shared/hex/plane.ts';
import { isSurface, TILE_SIZE, type Tile } from '../../shared/hex/tile.ts';
import { runExcavator } from '../features/excavator/excavator.ts';
import { healWall } from '../features/walls/walls.ts';
import { liftFixture } from './fixtures.ts';
import type { World } from './world.ts';

const TIMER_GRAIN_TICKS = 5;

/** Runs the tiles whose time has come. Only what is at work has a timer, so a wall at rest costs nothing. */
export function runTimers(world: World): void {
  if (world.tick % TIMER_GRAIN_TICKS !== 0) return;
  for (const [tile, dueTick] of world.timers) {
    if (dueTick > world.tick) continue;
    world.timers.delete(tile);
    const fixture = world.fixtures.get(tile);
    if (fixture === undefined) regrow(world, tile);
    else if (fixture.kind === 'excavator') runExcavator(world, tile, fixture);
    else if (fixture.kind === 'wall') healWall(world, tile, fixture);
    else if (fixture.kind === 'gas') liftFixture(world, tile);
  }
}

/** A tree or a boulder comes back, once nobody is in its way. */
function regrow(world: World, tile: Tile): void {
  if (!isSurface(tile) || !world.terrain.dug.has(tile)) return;
  const isInTheWay =
    world.gravesByTile.has(tile) ||
    [...world.crew.values()].some((player) => distanceToTile(player, tile) < 1.5 * TILE_SIZE);
  if (isInTheWay) world.timers.set(tile, world.tick + 3 * TICKS_PER_SECOND);
  else world.terrain.restore(tile);
}
