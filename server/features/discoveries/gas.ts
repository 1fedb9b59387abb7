import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { offsetsWithin, type Tile } from '../../../shared/hex/tile.ts';
import { hasRoomForFixture, isFixtureNear, isVacant, setFixture } from '../../world/fixtures.ts';
import type { World } from '../../world/world.ts';
import { hurtPlayer } from '../health/health.ts';

const GAS_REACH = offsetsWithin(1);

/** False if there was no room for it. */
export function releaseGas(world: World, tile: Tile): boolean {
  if (!isVacant(world, tile) || !hasRoomForFixture(world, tile)) return false;
  setFixture(world, tile, { kind: 'gas' });
  world.timers.set(tile, world.tick + ticksIn(world.catalog.balance.world.gasSeconds));
  return true;
}

/** Once a second, gas hurts those in it or beside it. */
export function breatheGas(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0) return;
  for (const player of world.crew.values()) {
    if (isFixtureNear(world, player, 'gas', GAS_REACH))
      hurtPlayer(world, player, world.catalog.balance.world.gasDamagePerSecond, 'gas');
  }
}
