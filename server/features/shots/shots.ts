import { SHOT_TILES } from '../../../shared/features/enemies/attacks.ts';
import { pastPosition } from '../../../shared/features/enemies/state.ts';
import { type ServerShot, shotPosition } from '../../../shared/features/shots/state.ts';
import { weaponOf } from '../../../shared/features/shots/weapons.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { centreOf, distance, type Heading, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { NOBODY } from '../../../shared/state/codecs.ts';
import { tell } from '../../world/changes.ts';
import { pay } from '../../world/items.ts';
import { ownTick } from '../../world/lag.ts';
import type { World } from '../../world/world.ts';
import { enemiesThatWereNear } from '../enemies/enemies.ts';
import { hurtEnemy } from '../enemies/wounds.ts';
import { landBlow } from '../health/blows.ts';
import { relightAround } from '../torches/torches.ts';
import { damageWall, wallAt } from '../walls/walls.ts';

const HIT_RADIUS = SHOT_TILES * TILE_SIZE;
const at: Point = { x: 0, y: 0 };
const enemyAt: Point = { x: 0, y: 0 };

interface Ballistics {
  damage: number;
  tilesPerSecond: number;
  rangeTiles: number;
}

export function shoot(world: World, player: Player): void {
  const tick = ownTick(world, player);
  if (tick < player.readyTick) return;
  const weapon = weaponOf(world.catalog, player);
  if (weapon === undefined) return;
  player.readyTick = tick + ticksIn(weapon.reloadSeconds);
  const refusal = pay(world, player, { [weapon.ammo]: 1 });
  const { power, shotPower } = statsOf(world.catalog, player);
  if (refusal !== undefined) tell(world, player, { type: 'refused', ...refusal });
  else
    launch(
      world,
      player,
      player.facing,
      { ...weapon, damage: weapon.damage * power * shotPower },
      { shooter: player.id, behindTicks: world.tick - tick },
    );
}

export function launch(
  world: World,
  from: Point,
  heading: Heading,
  ballistics: Ballistics,
  { shooter = NOBODY, enemy = 0, behindTicks = 0 }: Partial<Pick<ServerShot, 'shooter' | 'enemy' | 'behindTicks'>>,
): void {
  const unitsPerTick = Math.max(1, Math.round((ballistics.tilesPerSecond * TILE_SIZE) / TICKS_PER_SECOND));
  const id = world.nextId++;
  world.shots.set(id, {
    id,
    x: Math.round(from.x) + 0,
    y: Math.round(from.y) + 0,
    heading,
    unitsPerTick,
    since: world.tick - behindTicks,
    hostile: shooter < 0,
    damage: Math.round(ballistics.damage),
    untilTick: world.tick - behindTicks + Math.ceil((ballistics.rangeTiles * TILE_SIZE) / unitsPerTick),
    shooter,
    enemy,
    behindTicks,
  });
}

export function moveShots(world: World): void {
  if (world.shots.size === 0) return;
  for (const shot of world.shots.values()) {
    // A new shot catches up from when it left on its shooter's screen.
    let tick = world.tick - shot.behindTicks - 1;
    shot.behindTicks = 0;
    let hasHit = false;
    // Move in half ticks, so that the fastest shot cannot jump over what it should hit.
    while (!hasHit && tick < Math.min(world.tick, shot.untilTick)) {
      tick += 0.5;
      hasHit = strikes(world, shot, tick);
    }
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
  for (const enemy of enemiesThatWereNear(world, at, 2, Math.ceil(tick))) {
    if (distance(at, pastPosition(enemy, tick, enemyAt)) > HIT_RADIUS * (0.5 + enemy.kind.size)) continue;
    hurtEnemy(world, enemy, { kind: 'shot', damage: shot.damage, by, from: shot });
    return true;
  }
  return false;
}

/** Whether an enemy's shot ends here. A wall stops it, and a player who stands in that wall is hit. */
function strikesTheCrew(world: World, { id, damage, enemy }: ServerShot, tile: Tile): boolean {
  const wall = wallAt(world, tile);
  const { x, y } = wall === undefined ? at : centreOf(tile);
  landBlow(world, {
    x,
    y,
    radius: wall === undefined ? HIT_RADIUS : TILE_SIZE / 2,
    damage,
    kind: 'shot',
    enemy,
    shot: id,
  });
  if (!world.shots.has(id)) return true;
  if (wall !== undefined) damageWall(world, tile, wall, damage);
  return wall !== undefined;
}
