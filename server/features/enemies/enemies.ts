import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { isMoving, newEnemy, type ServerEnemy, Stance, stanceTicks } from '../../../shared/features/enemies/state.ts';
import { MAX_REWIND_TICKS } from '../../../shared/features/health/blows.ts';
import { type Point, sideToward } from '../../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  isInWorld,
  NEIGHBOURS,
  NO_TILE,
  offsetsWithin,
  rowOf,
  type Side,
  type Tile,
  tileUnder,
} from '../../../shared/hex/tile.ts';
import type { Occupants } from '../../world/terrain/occupants.ts';
import type { World } from '../../world/world.ts';

export const NO_STAND = -1;
/** The top speed of any enemy, which is that of a charge. */
const MAX_STEPS_PER_TICK = 0.5;

/** Whether a buried enemy could be there. */
export function isBelowDaylight(world: World, tile: Tile): boolean {
  return isInWorld(tile) && rowOf(tile) >= world.catalog.balance.spawning.daylightRows;
}

/** Whether the ground is such that an enemy could stand there: open, and below daylight. */
export function isUnderground(world: World, tile: Tile): boolean {
  return world.connected.has(tile) && rowOf(tile) >= world.catalog.balance.spawning.daylightRows;
}

export function isFreeFloor(world: World, tile: Tile): boolean {
  return isUnderground(world, tile) && !world.enemiesByTile.has(tile) && world.fixtures.get(tile)?.kind !== 'wall';
}

export function addEnemy(
  world: World,
  kind: EnemyKind,
  tile: Tile,
  { stand = NO_STAND, isBuried = false } = {},
): ServerEnemy {
  const unseen = { isBuried, stand, chargeLeft: 0, lair: NO_TILE, planUntilTick: 0, trail: [] };
  const enemy = Object.assign(newEnemy(world.nextId++, kind, kind.hp, tile, world.tick), unseen);
  world.enemies.set(enemy.id, enemy);
  if (!isBuried) world.enemiesByTile.set(tile, enemy);
  return enemy;
}

export function removeEnemy(world: World, enemy: ServerEnemy): void {
  world.enemies.delete(enemy.id);
  if (!enemy.isBuried) world.enemiesByTile.delete(enemy.to);
}

/** Buries an enemy or brings it up. Bring it up only where the floor is free. */
export function setBuried(world: World, enemy: ServerEnemy, isBuried: boolean): void {
  world.enemies.edit(enemy).isBuried = isBuried;
  if (isBuried) world.enemiesByTile.delete(enemy.to);
  else world.enemiesByTile.set(enemy.to, enemy);
}

/**
 * Starts an enemy's next course: a step toward `side` if the stance is a moving one, and otherwise a wait on the spot.
 */
export function setCourse(world: World, enemy: ServerEnemy, stance: Stance, side: Side = enemy.side): void {
  const { trail, from, to, since, until } = enemy;
  if (from !== to) trail.push([from, to, since, until]);
  while (trail.length > 0 && trail[0][3] < world.tick - MAX_REWIND_TICKS) trail.shift();
  if (stance !== Stance.idle || enemy.stance !== Stance.idle || side !== enemy.side) {
    const course = world.enemies.edit(enemy);
    course.from = enemy.to;
    if (isMoving(stance)) course.to += NEIGHBOURS[side];
    course.stance = stance;
    course.side = side;
  }
  if (isMoving(stance) && !enemy.isBuried) {
    world.enemiesByTile.delete(enemy.from);
    world.enemiesByTile.set(enemy.to, enemy);
  }
  enemy.since = world.tick;
  enemy.until = world.tick + stanceTicks(enemy);
}

/** The unburied enemies that may have been within `steps` of a point at a past tick, the nearest first. */
export function enemiesThatWereNear(world: World, at: Point, steps: number, tick: number): ServerEnemy[] {
  const near: ServerEnemy[] = [];
  const tile = tileUnder(at.x, at.y);
  for (const offset of offsetsWithin(steps + Math.ceil((world.tick - tick) * MAX_STEPS_PER_TICK))) {
    const enemy = world.enemiesByTile.get(tile + offset);
    if (enemy !== undefined) near.push(enemy);
  }
  return near;
}

export function sideOf(from: Tile, toward: Point): Side {
  return sideToward(toward.x - centreX(from), toward.y - centreY(from));
}

const onTheFloor = (world: World): ServerEnemy[] => [...world.enemies.values()].filter(({ isBuried }) => !isBuried);

export const ENEMIES_ON_THE_GROUND: Occupants = {
  tiles: (world) => onTheFloor(world).map(({ to }) => ['an enemy', to]),
  spared: () => [],
  clearOut(world, isInRock) {
    for (const enemy of onTheFloor(world)) if (isInRock(enemy.to)) removeEnemy(world, enemy);
  },
};
