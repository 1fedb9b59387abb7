import { type ServerEnemy, Stance } from '../../../shared/features/enemies/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { distanceToTile, sideToward } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NEIGHBOURS, type Side, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';
import { wallAt } from '../walls/walls.ts';
import { canLand, continueCharge, landAttack, signalAttack } from './attacks.ts';
import { BEHAVIOURS } from './behaviours.ts';
import { isDarkFloor, NO_STAND, removeEnemy, setCourse } from './enemies.ts';
import { NO_SCENT, type Scent } from './scents.ts';

/** An enemy this far from everyone leaves at once. */
const LEAVE_DISTANCE = 36 * TILE_SIZE;
/** One that can find nobody leaves sooner or later, once it is further than this. */
const UNSEEN_DISTANCE = 12 * TILE_SIZE;
const GIVE_UP_CHANCE = 0.05;

/** An enemy thinks only when its course runs out, a few times a second. */
export function moveEnemies(world: World): void {
  if (world.enemies.size === 0) return;
  for (const enemy of world.enemies.values()) {
    if (world.tick < enemy.until) continue;
    if (enemy.stance === Stance.windup) landAttack(world, enemy);
    else if (enemy.stance === Stance.charge) continueCharge(world, enemy);
    else hunt(world, enemy);
  }
}

function hunt(world: World, enemy: ServerEnemy): void {
  const x = centreX(enemy.to);
  const y = centreY(enemy.to);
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
  if (nearest > LEAVE_DISTANCE) removeEnemy(world, enemy);
  else if (quarry === undefined) wander(world, enemy, nearest);
  else {
    const scent = world.scents.of(quarry.id, tileUnder(quarry.x, quarry.y));
    const steps = scent.stepsTo(enemy.to);
    if (steps === NO_SCENT) wander(world, enemy, nearest);
    else if (backsAway(world, enemy, scent, steps)) return;
    else if (closesIn(world, enemy) || !attacks(world, enemy, quarry)) pursue(world, enemy, scent, steps);
  }
}

/** Signals an attack on a player, if one could land. */
function attacks(world: World, enemy: ServerEnemy, quarry: Player): boolean {
  const aim = tileUnder(quarry.x, quarry.y);
  const tiles = distanceToTile(quarry, enemy.to) / TILE_SIZE;
  const attack = BEHAVIOURS[enemy.kind.behaviour].attackAt(world, enemy, tiles, aim);
  if (attack === undefined) return false;
  const side = sideToward(quarry.x - centreX(enemy.to), quarry.y - centreY(enemy.to));
  if (!canLand(world, enemy, attack, side, quarry)) return false;
  signalAttack(world, enemy, attack, aim, side);
  return true;
}

function isFree(world: World, tile: Tile): boolean {
  return isDarkFloor(world, tile) && !world.enemiesByTile.has(tile) && wallAt(world, tile) === undefined;
}

/** A side, tried from a random one, whose neighbour is free and this many steps along the scent. */
function sideWithSteps(world: World, enemy: ServerEnemy, scent: Scent, steps: number): Side | undefined {
  const first = world.random.between(0, 5);
  for (let turn = 0; turn < 6; turn++) {
    const side = (first + turn) % 6;
    const tile = enemy.to + NEIGHBOURS[side];
    if (scent.stepsTo(tile) === steps && isFree(world, tile)) return side;
  }
}

function backsAway(world: World, enemy: ServerEnemy, scent: Scent, steps: number): boolean {
  if (steps >= BEHAVIOURS[enemy.kind.behaviour].comfortSteps || enemy.stance !== Stance.recover) return false;
  const side = sideWithSteps(world, enemy, scent, steps + 1);
  if (side !== undefined) setCourse(world, enemy, Stance.walk, side);
  return side !== undefined;
}

function closesIn(world: World, enemy: ServerEnemy): boolean {
  const { closeInChance } = BEHAVIOURS[enemy.kind.behaviour];
  return closeInChance > 0 && enemy.stance === Stance.recover && world.random.next() < closeInChance;
}

function pursue(world: World, enemy: ServerEnemy, scent: Scent, steps: number): void {
  const { seeksWalls, attackOnWalls } = BEHAVIOURS[enemy.kind.behaviour];
  const ahead = steps > 1 ? sideWithSteps(world, enemy, scent, steps - 1) : undefined;
  if (world.fixtures.size > 0 && (ahead === undefined || seeksWalls)) {
    const walled = NEIGHBOURS.findIndex(
      (step) => wallAt(world, enemy.to + step) !== undefined && (seeksWalls || scent.stepsTo(enemy.to + step) < steps),
    );
    if (walled >= 0) {
      signalAttack(world, enemy, attackOnWalls, enemy.to + NEIGHBOURS[walled], walled);
      return;
    }
  }
  const side = ahead ?? sideWithSteps(world, enemy, scent, steps);
  setCourse(world, enemy, side === undefined ? Stance.idle : Stance.walk, side);
}

function wander(world: World, enemy: ServerEnemy, nearestPlayer: number): void {
  const mayLeave = nearestPlayer > UNSEEN_DISTANCE || enemy.stand !== NO_STAND;
  const side = world.random.between(0, 5);
  if (mayLeave && world.random.next() < GIVE_UP_CHANCE) removeEnemy(world, enemy);
  else if (isFree(world, enemy.to + NEIGHBOURS[side])) setCourse(world, enemy, Stance.walk, side);
  else setCourse(world, enemy, Stance.idle);
}
