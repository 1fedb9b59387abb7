import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { centreOf, distance } from '../../../shared/hex/plane.ts';
import { offsetsWithin, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { hasRoomForFixture, isVacant, setFixture } from '../../world/fixtures.ts';
import type { World } from '../../world/world.ts';
import { landBlow } from '../health/blows.ts';

/** Large enough to cover the tiles beside a cloud. */
const GAS_RADIUS = 1.4 * TILE_SIZE;
/** As far as a player could be from a cloud that their screen shows them in. */
const NEARBY = offsetsWithin(3);

/** Puts a cloud of gas on a tile. False if there was no room for it. */
export function releaseGas(world: World, tile: Tile): boolean {
  if (!isVacant(world, tile) || !hasRoomForFixture(world, tile)) return false;
  setFixture(world, tile, { kind: 'gas' });
  world.timers.set(tile, world.tick + ticksIn(world.catalog.balance.world.gasSeconds));
  return true;
}

/** Once a second, the nearest cloud of gas hurts those in it or beside it. */
export function breatheGas(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0) return;
  const damage = world.catalog.balance.world.gasDamagePerSecond;
  for (const player of world.crew.values()) {
    const tile = tileUnder(player.x, player.y);
    const clouds = NEARBY.filter((step) => world.fixtures.get(tile + step)?.kind === 'gas').map((step) =>
      centreOf(tile + step),
    );
    const [nearest] = clouds.sort((a, b) => distance(a, player) - distance(b, player));
    if (nearest !== undefined) landBlow(world, { ...nearest, radius: GAS_RADIUS, damage, kind: 'gas' }, [player]);
  }
}
