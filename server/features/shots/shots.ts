import { SHOT_TILES } from '../../../shared/features/enemies/attacks.ts';
import { enemyPosition } from '../../../shared/features/enemies/state.ts';
import { type ServerShot, shotPosition } from '../../../shared/features/shots/state.ts';
import { weaponOf } from '../../../shared/features/shots/weapons.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { distance, type Heading, type Point } from '../../../shared/hex/plane.ts';
import { offsetsWithin, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { tell } from '../../world/changes.ts';
import { pay } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { hurtEnemy } from '../enemies/wounds.ts';
import { hurtPlayer } from '../health/health.ts';
import { relightAround } from '../torches/torches.ts';
import { damageWall, wallAt } from '../walls/walls.ts';

const HIT_RADIUS = SHOT_TILES * TILE_SIZE;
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
  if (weapon === undefined) return;
  player.readyTick = world.tick + ticksIn(weapon.reloadSeconds);
  const refusal = pay(world, player, { [weapon.ammo]: 1 });
  const { power, shotPower } = statsOf(world.catalog, player);
  if (refusal !== undefined) tell(world, player, { type: 'refused', ...refusal });
  else launch(world, player, player.facing, { ...weapon, damage: weapon.damage * power * shotPower }, player.id);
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
    damage: Math.round(ballistics.damage),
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
  return shot.hostile ? strikesTheCrew(world, shot, tile) : strikesAnEnemy(world, shot, tile, tick);
}

function strikesAnEnemy(world: World, shot: ServerShot, tile: Tile, tick: number): boolean {
  const by = world.crew.get(shot.shooter);
  const relightTiles = by === undefined ? 0 : statsOf(world.catalog, by).relightTiles;
  if (relightTiles > 0) relightAround(world, by, tile, relightTiles);
  for (const step of NEARBY) {
    const enemy = world.enemiesByTile.get(tile + step);
    if (enemy === undefined || distance(at, enemyPosition(enemy, tick, enemyAt)) > HIT_RADIUS * (0.5 + enemy.kind.size))
      continue;
    hurtEnemy(world, enemy, { kind: 'shot', damage: shot.damage, by, from: shot });
    return true;
  }
  return false;
}

/** A wall stops it, unless a player stands in that wall. */
function strikesTheCrew(world: World, shot: ServerShot, tile: Tile): boolean {
  const wall = wallAt(world, tile);
  for (const player of world.crew.values()) {
    const isInTheWall = wall !== undefined && tileUnder(player.x, player.y) === tile;
    if (player.hp === 0 || !(isInTheWall || distance(at, player) <= HIT_RADIUS)) continue;
    hurtPlayer(world, player, shot.damage, 'shot');
    return true;
  }
  if (wall !== undefined) damageWall(world, tile, wall, shot.damage);
  return wall !== undefined;
}
