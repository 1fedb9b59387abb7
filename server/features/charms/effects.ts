import { AURA, BURST_STEPS, SCORCH_STEPS, strongestNear } from '../../../shared/features/charms/auras.ts';
import type { ServerEnemy } from '../../../shared/features/enemies/state.ts';
import type { Wall } from '../../../shared/features/walls/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import { announce } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';
import { blast, hurtEnemiesAround, hurtEnemy } from '../enemies/wounds.ts';
import { burningTorchesAround } from '../torches/torches.ts';

/* What the charms' stats do beyond changing a number that another rule already reads. */

/** The cooldown of a player's flares and slams. */
const POWER_SECONDS = 1.5;

export function machineSpeedAt(world: World, tile: Tile): number {
  return strongestNear(world, centreOf(tile), 'machineSpeed') || 1;
}

/** Once a second, burning torches scorch the enemies beside them, for a wearer nearby. */
export function scorchEnemies(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0 || world.enemies.size === 0) return;
  for (const player of world.crew.values()) {
    const { scorchBlows, damage } = statsOf(world.catalog, player);
    if (scorchBlows === 0 || player.hp === 0 || player.isAway) continue;
    for (const enemy of [...world.enemies.values()]) {
      if (enemy.isBuried || distanceToTile(player, enemy.to) > AURA) continue;
      if (burningTorchesAround(world, enemy.to, SCORCH_STEPS).length > 0)
        hurtEnemy(world, enemy, { kind: 'fire', damage: damage * scorchBlows, by: player });
    }
  }
}

/** A wall has the charms of its builder, online or not. */
export function wallStrikesBack(world: World, tile: Tile, wall: Wall, attacker: ServerEnemy | undefined): void {
  const by = world.players.editById(wall.builder);
  if (by === undefined) return;
  const { wallThornBlows, wallBurstBlows, damage } = statsOf(world.catalog, by);
  if (attacker !== undefined && wallThornBlows > 0)
    hurtEnemy(world, attacker, { kind: 'fire', damage: damage * wallThornBlows, by });
  if (wall.hp > 0 || wallBurstBlows === 0) return;
  announce(world, { type: 'wallBurst', tile });
  hurtEnemiesAround(world, tile, BURST_STEPS, { kind: 'burst', damage: damage * wallBurstBlows, by });
}

/** Call when a player steps onto a burning torch, or builds a wall. */
export function releasePower(world: World, player: Player, stat: 'flareBlows' | 'wallSlamBlows', tile: Tile): void {
  if (world.tick >= player.powerTick && blast(world, player, stat, tile))
    player.powerTick = world.tick + ticksIn(POWER_SECONDS);
}
