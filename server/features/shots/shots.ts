import { enemyPosition } from '../../../shared/features/enemies/state.ts';
import { type ServerShot, shotPosition } from '../../../shared/features/shots/state.ts';
import { weaponOf } from '../../../shared/features/shots/weapons.ts';
import type { Player } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { distance, type Heading, type Point } from '../../../shared/hex/plane.ts';
import { offsetsWithin, TILE_SIZE, tileUnder } from '../../../shared/hex/tile.ts';
import { moveItems } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { hurtEnemy } from '../enemies/enemies.ts';
import { hurtPlayer } from '../health/health.ts';
import { damageWall, wallAt } from '../walls/walls.ts';

const HIT_RADIUS = 0.45 * TILE_SIZE;
const NEARBY = offsetsWithin(2);
const at: Point = { x: 0, y: 0 };
const enemyAt: Point = { x: 0, y: 0 };

interface Ballistics {
  damage: number;
  tilesPerSecond: number;
  rangeTiles: number;
}

export function shoot(world: World, player: Player): void {
  if (world.tick < player.readyTick) return;
  const weapon = weaponOf(world.catalog, player);
  if (weapon === undefined || moveItems(world, player.bag, world.ledger.spent, weapon.ammo, 1) === 0) return;
  player.readyTick = world.tick + ticksIn(weapon.reloadSeconds);
  launch(world, player, player.facing, weapon, player.id);
}

/** With `NOBODY` as the shooter, it is an enemy's. */
export function launch(world: World, from: Point, heading: Heading, ballistics: Ballistics, shooter: number): void {
  const unitsPerTick = Math.max(1, Math.round((ballistics.tilesPerSecond * TILE_SIZE) / TICKS_PER_SECOND));
  const id = world.nextId++;
  world.shots.set(id, {
    id,
    x: Math.round(from.x) + 0,
    y: Math.round(from.y) + 0,
    heading,
    unitsPerTick,
    since: world.tick,
    hostile: shooter < 0,
    damage: ballistics.damage,
    untilTick: world.tick + Math.ceil((ballistics.rangeTiles * TILE_SIZE) / unitsPerTick),
    shooter,
  });
}

export function moveShots(world: World): void {
  if (world.shots.size === 0) return;
  for (const shot of world.shots.values()) {
    // In two halves, so that the fastest cannot jump over what it should hit.
    const hasHit = strikes(world, shot, world.tick - 0.5) || strikes(world, shot, world.tick);
    if (hasHit || world.tick >= shot.untilTick) world.shots.delete(shot.id);
  }
}

function strikes(world: World, shot: ServerShot, tick: number): boolean {
  shotPosition(shot, tick, at);
  const tile = tileUnder(at.x, at.y);
  if (!world.terrain.isOpen(tile)) return true;
  if (!shot.hostile) {
    for (const step of NEARBY) {
      const enemy = world.enemiesByTile.get(tile + step);
      if (
        enemy === undefined ||
        distance(at, enemyPosition(enemy, tick, enemyAt)) > HIT_RADIUS * (0.5 + enemy.kind.size)
      )
        continue;
      hurtEnemy(world, enemy, shot.damage, world.crew.get(shot.shooter));
      return true;
    }
    return false;
  }
  const wall = wallAt(world, tile);
  if (wall !== undefined) {
    damageWall(world, tile, wall, shot.damage);
    return true;
  }
  for (const player of world.crew.values()) {
    if (player.hp === 0 || distance(at, player) > HIT_RADIUS) continue;
    hurtPlayer(world, player, shot.damage, 'shot');
    return true;
  }
  return false;
}
