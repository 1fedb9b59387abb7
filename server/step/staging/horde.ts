import { NO_TILE } from '../../../shared/hex/tile.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import { addEnemy } from '../../features/enemies/enemies.ts';
import { playersUnderground, spawnSpotNear } from '../../features/enemies/spawning.ts';
import { heal } from '../../features/health/health.ts';
import type { World } from '../../world/world.ts';

const SPAWNS_PER_TICK = 8;

/** Brings a horde nearer to its count. The runner repeats this at each tick. */
export function topUpHorde(world: World, { kind: id, count }: Extract<Staging, { type: 'horde' }>): void {
  const kind = world.catalog.enemies.get(id);
  if (kind === undefined || count === 0) return;
  for (const player of world.crew.values()) {
    // Heal any player whom the next blow could put down.
    if (player.hp > 0 && player.hp <= 3 * kind.damage) heal(world, player, Infinity);
  }
  const players = world.enemies.size < count ? playersUnderground(world) : [];
  for (let tries = 0; players.length > 0 && tries < SPAWNS_PER_TICK && world.enemies.size < count; tries++) {
    const tile = spawnSpotNear(world, players[world.random.between(0, players.length - 1)]);
    if (tile !== NO_TILE) addEnemy(world, kind, tile);
  }
}
