import { NO_TILE } from '../../shared/hex/tile.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import { addEnemy } from '../features/enemies/enemies.ts';
import { playersUnderground, spawnSpotNear } from '../features/enemies/spawning.ts';
import { heal } from '../features/health/health.ts';
import type { Command } from '../step/commands.ts';
import type { World } from '../world/world.ts';

const SPAWNS_PER_TICK = 8;

/** Keeps a staged number of enemies around the players, from outside the rules. It lasts until the world is unloaded. */
export class Horde {
  private wanted?: Extract<Staging, { type: 'horde' }>;

  takeOrders(commands: readonly Command[]): void {
    for (const command of commands) {
      if (command.type === 'stage' && command.staging.type === 'horde') this.wanted = command.staging;
    }
  }

  /** Call before each step. */
  keepUp(world: World): void {
    const { wanted } = this;
    const kind = wanted && wanted.count > 0 ? world.catalog.enemies.get(wanted.kind) : undefined;
    if (wanted === undefined || kind === undefined) return;
    for (const player of world.crew.values()) {
      // Whoever the next blow could put down is made whole first.
      if (player.hp > 0 && player.hp <= 3 * kind.damage) heal(world, player, Infinity);
    }
    const players = world.enemies.size < wanted.count ? playersUnderground(world) : [];
    for (let tries = 0; players.length > 0 && tries < SPAWNS_PER_TICK && world.enemies.size < wanted.count; tries++) {
      const tile = spawnSpotNear(world, players[world.random.between(0, players.length - 1)]);
      if (tile !== NO_TILE) addEnemy(world, kind, tile);
    }
  }
}
