import { BITE_TILES, Stance } from '../../../shared/game/things.ts';
import {
  centreOf,
  distanceToTile,
  HEADINGS,
  headingOf,
  lerp,
  type Point,
  sideToward,
} from '../../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  NEIGHBOURS,
  NO_TILE,
  type Side,
  TILE_SIZE,
  type Tile,
  tileUnder,
} from '../../../shared/hex/tile.ts';
import type { Foe, Player, World } from '../../world/world.ts';
import { NOBODY } from '../falling/falling.ts';
import { hurtPlayer } from '../health/health.ts';
import { launch } from '../shots/shots.ts';
import { damageWall, wallAt } from '../walls/walls.ts';
import { isDarkFloor, setCourse } from './enemies.ts';

/** How near to the tile that a blow lands on a player has to be. A step aside dodges it. */
const BLOW_RADIUS = 0.95 * TILE_SIZE;
const VOLLEY_TILES = 10;
const VOLLEY_CHANCE = 0.2;
const VOLLEY_SHOTS = 8;

/** Whether neither rock nor a wall lies between a tile and a point. */
function isUnobstructed(world: World, from: Tile, to: Point): boolean {
  const samples = Math.ceil(distanceToTile(to, from) / (TILE_SIZE / 3));
  for (let sample = 1; sample <= samples; sample++) {
    const tile = tileUnder(lerp(centreX(from), to.x, sample / samples), lerp(centreY(from), to.y, sample / samples));
    if (!world.terrain.isOpen(tile) || wallAt(world, tile) !== undefined) return false;
  }
  return true;
}

function isInLane(world: World, foe: Foe, side: Side, quarry: Player): boolean {
  for (let step = 1; step <= foe.kind.rangeTiles; step++) {
    const tile = foe.to + NEIGHBOURS[side] * step;
    if (!isDarkFloor(world, tile) || world.taken.has(tile)) return false;
    if (distanceToTile(quarry, tile) < BLOW_RADIUS) return true;
  }
  return false;
}

/** Begins the windup of an attack on a player, if one could land. */
export function signalAttack(world: World, foe: Foe, quarry: Player): boolean {
  const { behaviour, rangeTiles } = foe.kind;
  const tiles = distanceToTile(quarry, foe.to) / TILE_SIZE;
  const isVolley = behaviour === 'guardian' && tiles <= VOLLEY_TILES && world.random.next() < VOLLEY_CHANCE;
  if (tiles > rangeTiles && !isVolley) return false;
  const side = sideToward(quarry.x - centreX(foe.to), quarry.y - centreY(foe.to));
  const isCharge = behaviour === 'charger' && tiles > BITE_TILES;
  if (!(isCharge ? isInLane(world, foe, side, quarry) : isUnobstructed(world, foe.to, quarry))) return false;
  foe.aim = tileUnder(quarry.x, quarry.y);
  foe.chargeLeft = isCharge ? Math.ceil(rangeTiles) + 1 : 0;
  setCourse(world, foe, Stance.windup, side);
  return true;
}

export function signalAttackOnWall(world: World, foe: Foe, side: Side): void {
  foe.aim = foe.to + NEIGHBOURS[side];
  foe.chargeLeft = 0;
  setCourse(world, foe, Stance.windup, side);
}

function hurtAround(world: World, foe: Foe, centre: Tile, radius: number): void {
  for (const player of world.crew.values()) {
    if (distanceToTile(player, centre) > radius || !isUnobstructed(world, foe.to, player)) continue;
    hurtPlayer(world, player, foe.kind.damage);
  }
}

function spit(world: World, { kind, to, aim }: Foe, shots: number): void {
  const heading = headingOf(centreX(aim) - centreX(to), centreY(aim) - centreY(to));
  const ballistics = {
    damage: Math.ceil(shots > 1 ? kind.damage / 2 : kind.damage),
    tilesPerSecond: kind.attackTilesPerSecond,
    rangeTiles: shots > 1 ? VOLLEY_TILES : kind.rangeTiles + 1,
  };
  for (let shot = 0; shot < shots; shot++) {
    launch(world, centreOf(to), (heading + (shot * HEADINGS) / shots) % HEADINGS, ballistics, NOBODY);
  }
}

/** The end of a windup. It lands where it was aimed, whoever is there by now. */
export function landAttack(world: World, foe: Foe): void {
  if (foe.chargeLeft > 0) {
    continueCharge(world, foe);
    return;
  }
  const { behaviour, rangeTiles, wallDamage } = foe.kind;
  const wall = wallAt(world, foe.aim);
  if (wall !== undefined) damageWall(world, foe.aim, wall, wallDamage);
  else if (behaviour === 'spitter') spit(world, foe, 1);
  else if (behaviour !== 'guardian') hurtAround(world, foe, foe.aim, BLOW_RADIUS);
  else {
    hurtAround(world, foe, foe.to, rangeTiles * TILE_SIZE);
    if (distanceToTile(centreOf(foe.aim), foe.to) > rangeTiles * TILE_SIZE) spit(world, foe, VOLLEY_SHOTS);
  }
  foe.aim = NO_TILE;
  setCourse(world, foe, Stance.recover);
}

export function continueCharge(world: World, foe: Foe): void {
  if (foe.stance === Stance.charge) hurtAround(world, foe, foe.to, BLOW_RADIUS);
  const ahead = foe.to + NEIGHBOURS[foe.side];
  const wall = wallAt(world, ahead);
  if (foe.chargeLeft > 0 && wall !== undefined) damageWall(world, ahead, wall, foe.kind.wallDamage);
  const goesOn = foe.chargeLeft > 0 && wall === undefined && isDarkFloor(world, ahead) && !world.taken.has(ahead);
  foe.chargeLeft = goesOn ? foe.chargeLeft - 1 : 0;
  setCourse(world, foe, goesOn ? Stance.charge : Stance.recover);
}
