import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { isSurface, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';

export function scheduleRegrowth(world: World, tile: Tile): void {
  world.timers.set(tile, world.tick + ticksIn(world.catalog.balance.world.regrowSeconds));
}

/** Regrows a tree or a boulder, once nobody is in its way. */
export function regrow(world: World, tile: Tile): void {
  if (!isSurface(tile) || !world.terrain.dug.has(tile)) return;
  const isInTheWay =
    world.gravesByTile.has(tile) ||
    [...world.crew.values()].some((player) => distanceToTile(player, tile) < 1.5 * TILE_SIZE);
  if (isInTheWay) world.timers.set(tile, world.tick + 3 * TICKS_PER_SECOND);
  else world.terrain.restore(tile);
}
