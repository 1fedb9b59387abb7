import { Stance } from '../../../shared/game/things.ts';
import { centreX, centreY, NEIGHBOURS, type Side, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { Foe, Player, World } from '../../world/world.ts';
import { wallAt } from '../walls/walls.ts';
import { continueCharge, landAttack, signalAttack, signalAttackOnWall } from './attacks.ts';
import { isDarkFloor, NO_STAND, removeEnemy, setCourse } from './enemies.ts';
import { NO_SCENT, type Trail } from './scents.ts';

/** An enemy this far from everyone leaves at once. */
const LEAVE_DISTANCE = 36 * TILE_SIZE;
/** One that can find nobody leaves sooner or later, once it is further than this. */
const UNSEEN_DISTANCE = 12 * TILE_SIZE;
const GIVE_UP_CHANCE = 0.05;
/** A spitter backs away from a player who is fewer steps away than this. */
const SPITTER_COMFORT_STEPS = 3;
/** After a spit. Or one whose spit a corner stops would stand there for ever, and hold up all that are behind it. */
const CLOSE_IN_CHANCE = 0.35;

/** An enemy thinks only when its course runs out, a few times a second. */
export function moveEnemies(world: World): void {
  if (world.enemies.size === 0) return;
  for (const foe of world.enemies.values()) {
    if (world.tick < foe.until) continue;
    if (foe.stance === Stance.windup) landAttack(world, foe);
    else if (foe.stance === Stance.charge) continueCharge(world, foe);
    else hunt(world, foe);
  }
}

function hunt(world: World, foe: Foe): void {
  const x = centreX(foe.to);
  const y = centreY(foe.to);
  let quarry: Player | undefined;
  let quarrySquare = Infinity;
  let nearestSquare = Infinity;
  for (const player of world.crew.values()) {
    const square = (player.x - x) * (player.x - x) + (player.y - y) * (player.y - y);
    nearestSquare = Math.min(nearestSquare, square);
    if (player.hp === 0 || square >= quarrySquare) continue;
    quarry = player;
    quarrySquare = square;
  }
  const nearest = Math.sqrt(nearestSquare);
  if (nearest > LEAVE_DISTANCE) removeEnemy(world, foe);
  else if (quarry === undefined) wander(world, foe, nearest);
  else {
    const trail = world.trails.of(quarry.id, tileUnder(quarry.x, quarry.y));
    const steps = trail.stepsTo(foe.to);
    if (steps === NO_SCENT) wander(world, foe, nearest);
    else if (backsAway(world, foe, trail, steps)) return;
    else if (closesIn(world, foe) || !signalAttack(world, foe, quarry)) pursue(world, foe, trail, steps);
  }
}

function isFree(world: World, tile: Tile): boolean {
  return isDarkFloor(world, tile) && !world.taken.has(tile) && wallAt(world, tile) === undefined;
}

/** A side, tried from a random one, whose neighbour is free and this many steps along the trail. */
function sideWithSteps(world: World, foe: Foe, trail: Trail, steps: number): Side | undefined {
  const first = world.random.between(0, 5);
  for (let turn = 0; turn < 6; turn++) {
    const side = (first + turn) % 6;
    const tile = foe.to + NEIGHBOURS[side];
    if (trail.stepsTo(tile) === steps && isFree(world, tile)) return side;
  }
}

function backsAway(world: World, foe: Foe, trail: Trail, steps: number): boolean {
  if (foe.kind.behaviour !== 'spitter' || steps >= SPITTER_COMFORT_STEPS || foe.stance !== Stance.recover) return false;
  const side = sideWithSteps(world, foe, trail, steps + 1);
  if (side !== undefined) setCourse(world, foe, Stance.walk, side);
  return side !== undefined;
}

function closesIn(world: World, foe: Foe): boolean {
  return foe.kind.behaviour === 'spitter' && foe.stance === Stance.recover && world.random.next() < CLOSE_IN_CHANCE;
}

function pursue(world: World, foe: Foe, trail: Trail, steps: number): void {
  const isBreaker = foe.kind.behaviour === 'breaker';
  const ahead = steps > 1 ? sideWithSteps(world, foe, trail, steps - 1) : undefined;
  if (world.fixtures.size > 0 && (ahead === undefined || isBreaker)) {
    // A breaker goes for any wall beside it; the others only for one in their way.
    const walled = NEIGHBOURS.findIndex(
      (step) => wallAt(world, foe.to + step) !== undefined && (isBreaker || trail.stepsTo(foe.to + step) < steps),
    );
    if (walled >= 0) {
      signalAttackOnWall(world, foe, walled);
      return;
    }
  }
  const side = ahead ?? sideWithSteps(world, foe, trail, steps);
  setCourse(world, foe, side === undefined ? Stance.idle : Stance.walk, side);
}

function wander(world: World, foe: Foe, nearestPlayer: number): void {
  const mayLeave = nearestPlayer > UNSEEN_DISTANCE || foe.stand !== NO_STAND;
  const side = world.random.between(0, 5);
  if (mayLeave && world.random.next() < GIVE_UP_CHANCE) removeEnemy(world, foe);
  else if (isFree(world, foe.to + NEIGHBOURS[side])) setCourse(world, foe, Stance.walk, side);
  else setCourse(world, foe, Stance.idle);
}
