import type { CharmStat } from '../../../shared/features/charms/content.ts';
import type { ServerEnemy } from '../../../shared/features/enemies/state.ts';
import type { Wall } from '../../../shared/features/walls/state.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { centreOf, distance, distanceToTile, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';
import { hurtEnemiesAround, hurtEnemy } from '../enemies/wounds.ts';
import { burningTorchesAround } from '../torches/torches.ts';

/* What the charms' stats do beyond changing a number that another rule already reads. */

/** A charm that helps crewmates, or works on torches and machines, reaches this far from its wearer. */
const AURA = 10 * TILE_SIZE;
const SCORCH_STEPS = 2;
const BURST_STEPS = 2;

/** The most of a stat that any standing player near a place has. */
export function strongestNear(world: World, at: Point, stat: CharmStat): number {
  let most = 0;
  for (const player of world.crew.values()) {
    if (player.hp > 0 && distance(player, at) <= AURA) most = Math.max(most, statsOf(world.catalog, player)[stat]);
  }
  return most;
}

export function machineSpeedAt(world: World, tile: Tile): number {
  return strongestNear(world, centreOf(tile), 'machineSpeed') || 1;
}

/** Once a second, burning torches scorch the enemies beside them, for a wearer nearby. */
export function scorchEnemies(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0 || world.enemies.size === 0) return;
  for (const player of world.crew.values()) {
    const { scorchBlows, damage } = statsOf(world.catalog, player);
    if (scorchBlows === 0 || player.hp === 0) continue;
    for (const enemy of [...world.enemies.values()]) {
      if (enemy.isBuried || distanceToTile(player, enemy.to) > AURA) continue;
      if (burningTorchesAround(world, enemy.to, SCORCH_STEPS).length > 0)
        hurtEnemy(world, enemy, { kind: 'fire', damage: damage * scorchBlows, by: player });
    }
  }
}

/** A wall has the charms of its builder, while they are online. */
export function wallStrikesBack(world: World, tile: Tile, wall: Wall, attacker: ServerEnemy | undefined): void {
  const by = world.crew.get(wall.builder);
  if (by === undefined) return;
  const { wallThornBlows, wallBurstBlows, damage } = statsOf(world.catalog, by);
  if (attacker !== undefined && wallThornBlows > 0)
    hurtEnemy(world, attacker, { kind: 'fire', damage: damage * wallThornBlows, by });
  if (wall.hp <= 0 && wallBurstBlows > 0)
    hurtEnemiesAround(world, tile, BURST_STEPS, { kind: 'burst', damage: damage * wallBurstBlows, by });
}
