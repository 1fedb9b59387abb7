import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { offsetsWithin } from '../../../shared/hex/tile.ts';
import { isFixtureNear } from '../../world/fixtures.ts';
import type { World } from '../../world/world.ts';
import { hurtPlayer } from '../health/health.ts';

const GAS_REACH = offsetsWithin(1);

/** Once a second, gas hurts those in it or beside it. */
export function breatheGas(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0) return;
  for (const player of world.crew.values()) {
    if (isFixtureNear(world, player, 'gas', GAS_REACH))
      hurtPlayer(world, player, world.catalog.balance.world.gasDamagePerSecond, 'gas');
  }
}
