import { type Attack, type ServerEnemy, Stance } from '../../../shared/features/enemies/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { centreOf, distanceToTile, HEADINGS, headingOf, lerp, type Point } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NEIGHBOURS, type Side, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { NOBODY } from '../../../shared/state/codecs.ts';
import type { World } from '../../world/world.ts';
import { hurtPlayer } from '../health/health.ts';
import { launch } from '../shots/shots.ts';
import { damageWall, wallAt } from '../walls/walls.ts';
import { isDarkFloor, setCourse } from './enemies.ts';

/** How near to the tile that a blow lands on a player has to be. A step aside dodges it. */
const BLOW_RADIUS = 0.95 * TILE_SIZE;
export const VOLLEY_TILES = 10;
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

function isInLane(world: World, enemy: ServerEnemy, side: Side, quarry: Player): boolean {
  for (let step = 1; step <= enemy.kind.rangeTiles; step++) {
    const tile = enemy.to + NEIGHBOURS[side] * step;
    if (!isDarkFloor(world, tile) || world.enemiesByTile.has(tile)) return false;
    if (distanceToTile(quarry, tile) < BLOW_RADIUS) return true;
  }
  return false;
}

export function canLand(world: World, enemy: ServerEnemy, attack: Attack, side: Side, quarry: Player): boolean {
  return attack === 'charge' ? isInLane(world, enemy, side, quarry) : isUnobstructed(world, enemy.to, quarry);
}

/** Begins the windup of an attack. Clients are sent its aim, so their warning is where it will land. */
export function signalAttack(world: World, enemy: ServerEnemy, attack: Attack, aim: Tile, side: Side): void {
  enemy.attack = attack;
  enemy.aim = aim;
  setCourse(world, enemy, Stance.windup, side);
}

function hurtAround(world: World, enemy: ServerEnemy, centre: Tile, radius: number): void {
  for (const player of world.crew.values()) {
    if (distanceToTile(player, centre) > radius || !isUnobstructed(world, enemy.to, player)) continue;
    hurtPlayer(world, player, enemy.kind.damage, 'blow');
  }
}

function spit(world: World, { kind, to, aim }: ServerEnemy, shots: number): void {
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

function slam(world: World, enemy: ServerEnemy): void {
  hurtAround(world, enemy, enemy.to, enemy.kind.rangeTiles * TILE_SIZE);
}

/** What each attack that is over at once does as it lands. */
const LANDINGS: Record<Exclude<Attack, 'charge'>, (world: World, enemy: ServerEnemy) => void> = {
  bite: (world, enemy) => hurtAround(world, enemy, enemy.aim, BLOW_RADIUS),
  spit: (world, enemy) => spit(world, enemy, 1),
  slam,
  volley(world, enemy) {
    slam(world, enemy);
    spit(world, enemy, VOLLEY_SHOTS);
  },
};

/** The end of a windup. It lands where it was aimed, whoever is there by now. */
export function landAttack(world: World, enemy: ServerEnemy): void {
  if (enemy.attack === 'charge') {
    enemy.chargeLeft = Math.ceil(enemy.kind.rangeTiles) + 1;
    continueCharge(world, enemy);
    return;
  }
  const wall = wallAt(world, enemy.aim);
  if (wall !== undefined) damageWall(world, enemy.aim, wall, enemy.kind.wallDamage);
  else LANDINGS[enemy.attack](world, enemy);
  setCourse(world, enemy, Stance.recover);
}

export function continueCharge(world: World, enemy: ServerEnemy): void {
  if (enemy.stance === Stance.charge) hurtAround(world, enemy, enemy.to, BLOW_RADIUS);
  const ahead = enemy.to + NEIGHBOURS[enemy.side];
  const wall = wallAt(world, ahead);
  if (enemy.chargeLeft > 0 && wall !== undefined) damageWall(world, ahead, wall, enemy.kind.wallDamage);
  const goesOn =
    enemy.chargeLeft > 0 && wall === undefined && isDarkFloor(world, ahead) && !world.enemiesByTile.has(ahead);
  enemy.chargeLeft = goesOn ? enemy.chargeLeft - 1 : 0;
  setCourse(world, enemy, goesOn ? Stance.charge : Stance.recover);
}
