import { GNAW } from '../../../shared/features/enemies/attacks.ts';
import { type ServerEnemy, Stance } from '../../../shared/features/enemies/state.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, offsetsWithin, type Side, stepsBetween, type Tile } from '../../../shared/hex/tile.ts';
import { type DistanceField, NO_WAY } from '../../world/distance-fields.ts';
import type { World } from '../../world/world.ts';
import { wallAt } from '../walls/walls.ts';
import { signalAttack } from './attacks.ts';
import { isBelowDaylight, isFreeFloor, setBuried, setCourse, sideOf } from './enemies.ts';

/* The ways in which an enemy can get about. Each sets its next course. */

/** Within this many steps of its goal, a buried enemy looks round for floor to come up on. */
const SURFACING_STEPS = 4;

/** A side, tried from a random one, whose neighbour is free and this many steps along the distance field. */
export function sideWithSteps(world: World, enemy: ServerEnemy, field: DistanceField, steps: number): Side | undefined {
  const first = world.random.between(0, 5);
  for (let turn = 0; turn < 6; turn++) {
    const side = (first + turn) % 6;
    const tile = enemy.to + NEIGHBOURS[side];
    if (field.stepsTo(tile) === steps && isFreeFloor(world, tile)) return side;
  }
}

/**
 * Takes one step along a distance field. The enemy gnaws at a wall in its way or, if it `seeksWalls`, at any beside it.
 */
export function pursue(world: World, enemy: ServerEnemy, field: DistanceField, seeksWalls = false): void {
  const steps = field.stepsTo(enemy.to);
  const ahead = steps > 1 ? sideWithSteps(world, enemy, field, steps - 1) : undefined;
  if (ahead === undefined || seeksWalls) {
    const wall = NEIGHBOURS.map((step) => enemy.to + step).find(
      (tile) => wallAt(world, tile) !== undefined && (seeksWalls || field.stepsTo(tile) < steps),
    );
    if (wall !== undefined) {
      signalAttack(world, enemy, GNAW, wall);
      return;
    }
  }
  const side = ahead ?? sideWithSteps(world, enemy, field, steps);
  setCourse(world, enemy, side === undefined ? Stance.idle : Stance.walk, side);
}

export function wander(world: World, enemy: ServerEnemy): void {
  const side = world.random.between(0, 5);
  if (isFreeFloor(world, enemy.to + NEIGHBOURS[side])) setCourse(world, enemy, Stance.walk, side);
  else setCourse(world, enemy, Stance.idle);
}

/** Takes one buried step, straight through whatever is there, but never into daylight. */
export function tunnelToward(world: World, enemy: ServerEnemy, goal: Tile): void {
  const side = sideOf(enemy.to, centreOf(goal));
  const canGo = goal !== enemy.to && isBelowDaylight(world, enemy.to + NEIGHBOURS[side]);
  setCourse(world, enemy, canGo ? Stance.walk : Stance.idle, side);
}

/** Tunnels toward a distance field's origin, and comes up on the first free floor from which the walk there is no long way round. */
export function tunnelAndSurface(world: World, enemy: ServerEnemy, field: DistanceField): void {
  const { origin } = field;
  const direct = stepsBetween(enemy.to, origin);
  const isGood = (tile: Tile): boolean =>
    tile !== origin &&
    isFreeFloor(world, tile) &&
    field.stepsTo(tile) <= Math.min(NO_WAY - 1, 2 * Math.max(direct, SURFACING_STEPS));
  if (isGood(enemy.to)) {
    setBuried(world, enemy, false);
    world.enemies.edit(enemy).attack = GNAW;
    setCourse(world, enemy, Stance.recover);
    return;
  }
  const spot =
    direct > SURFACING_STEPS ? undefined : offsetsWithin(SURFACING_STEPS).find((offset) => isGood(origin + offset));
  if (spot === undefined && direct <= 1) undermine(world, enemy, field);
  else tunnelToward(world, enemy, origin + (spot ?? 0));
}

/** Where walls leave no floor to come up on, the enemy gnaws at them from below. */
function undermine(world: World, enemy: ServerEnemy, { origin }: DistanceField): void {
  const wall = offsetsWithin(1).find((offset) => wallAt(world, origin + offset) !== undefined);
  if (wall === undefined) setCourse(world, enemy, Stance.idle);
  else signalAttack(world, enemy, GNAW, origin + wall);
}
