import { GNAW } from '../../../shared/features/enemies/attacks.ts';
import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { type ServerEnemy, Stance } from '../../../shared/features/enemies/state.ts';
import { isGuardian } from '../../../shared/features/lanterns/terms.ts';
import type { Player } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import { stepsBetween, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { type DistanceField, NO_WAY } from '../../world/distance-fields.ts';
import type { World } from '../../world/world.ts';
import { isInCavern } from '../lanterns/defenders.ts';
import { burningTorchesAround } from '../torches/torches.ts';
import { tryToAttack } from './aiming.ts';
import { signalAttack } from './attacks.ts';
import { hidesInRock } from './borer.ts';
import { isUnderground, setBuried, setCourse } from './enemies.ts';
import { pursue, sideWithSteps, tunnelAndSurface, tunnelToward, wander } from './moves.ts';

/** Chooses an enemy's next course, given the nearest player who is not down. */
type Behaviour = (world: World, enemy: ServerEnemy, player: Player) => void;

/** An enemy of a stand leaves the lantern for a player who is this near. */
const AGGRO = 3 * TILE_SIZE;
/** An enemy that keeps its distance backs away from a player who is fewer steps away than this. */
const COMFORT_STEPS = 3;
/** The chance that a ranged enemy walks on after an attack. Without it, one that shoots at a corner would block a tunnel. */
const CLOSE_IN_CHANCE = 0.35;
const TORCH_SEARCH_STEPS = 10;
/** A snuffer leaves alone the torches that are further than this from its player. */
const NEAR_THE_CREW = 18 * TILE_SIZE;
/** A burrower goes underground again when its player is further away than this. */
const DIVE_DISTANCE = 2.5 * TILE_SIZE;
const SURFACING_TICKS = 10 * TICKS_PER_SECOND;

/** One step toward the origin of a distance field, by floor or through rock. */
function approach(world: World, enemy: ServerEnemy, field: DistanceField, seeksWalls: boolean): void {
  const steps = enemy.isBuried ? NO_WAY : field.stepsTo(enemy.to);
  // A stand's enemy tunnels if it has no path, so that filling the way in cannot win the stand.
  if (!enemy.isBuried && steps === NO_WAY && world.stands.has(enemy.stand)) setBuried(world, enemy, true);
  if (enemy.isBuried) tunnelAndSurface(world, enemy, field);
  else if (steps === NO_WAY) wander(world, enemy);
  else pursue(world, enemy, field, seeksWalls);
}

/** An enemy of a stand walks to its lantern, and gnaws at it. */
export function goToLantern(world: World, enemy: ServerEnemy, seeksWalls = false): void {
  const { tile } = world.terrain.generator.level.hubs[enemy.stand];
  if (stepsBetween(enemy.to, tile) <= 1 && !enemy.isBuried) signalAttack(world, enemy, GNAW, tile);
  else approach(world, enemy, world.distances.ofPlace(tile), seeksWalls);
}

/** Moves an enemy toward its player or, if it belongs to a stand and the player is not near, toward the lantern. */
function advance(world: World, enemy: ServerEnemy, player: Player, seeksWalls = false): void {
  const isOfWave = world.stands.get(enemy.stand)?.scene === 'stand' && !isGuardian(world, enemy);
  if (isOfWave && distanceToTile(player, enemy.to) > AGGRO) goToLantern(world, enemy, seeksWalls);
  else approach(world, enemy, world.distances.of(player.id, tileUnder(player.x, player.y)), seeksWalls);
}

const closesIn: Behaviour = (world, enemy, player) => {
  if (!tryToAttack(world, enemy, player)) advance(world, enemy, player);
};

const breaksWalls: Behaviour = (world, enemy, player) => {
  if (!tryToAttack(world, enemy, player)) advance(world, enemy, player, true);
};

const keepsItsDistance: Behaviour = (world, enemy, player) => {
  if (enemy.stance !== Stance.recover || enemy.isBuried) return closesIn(world, enemy, player);
  const field = world.distances.of(player.id, tileUnder(player.x, player.y));
  const steps = field.stepsTo(enemy.to);
  const back = steps < COMFORT_STEPS ? sideWithSteps(world, enemy, field, steps + 1) : undefined;
  if (back !== undefined) setCourse(world, enemy, Stance.walk, back);
  else (world.random.next() < CLOSE_IN_CHANCE ? advance : closesIn)(world, enemy, player);
};

const huntsTorches: Behaviour = (world, enemy, player) => {
  if (tryToAttack(world, enemy, player)) return;
  const torches = enemy.isBuried ? [] : burningTorchesAround(world, enemy.to, TORCH_SEARCH_STEPS);
  const isInBounds = (tile: Tile): boolean =>
    world.stands.has(enemy.stand)
      ? isInCavern(world, enemy.stand, centreOf(tile))
      : distanceToTile(player, tile) <= NEAR_THE_CREW;
  const torch = torches.find((tile) => isInBounds(tile) && isUnderground(world, tile));
  const field = torch === undefined ? undefined : world.distances.ofPlace(torch);
  const isOnTheTrail = field !== undefined && field.stepsTo(enemy.to) !== NO_WAY;
  if (isOnTheTrail) pursue(world, enemy, field);
  // A snuffer walks away from the crew, so it turns back when blocked. Otherwise two enemies could block a tunnel for
  // ever.
  if (!isOnTheTrail || enemy.stance === Stance.idle) advance(world, enemy, player);
};

/** A burrower strikes from below, and must then come up for a while. */
const burrows: Behaviour = (world, enemy, player) => {
  if (enemy.isBuried && enemy.stance === Stance.recover) enemy.planUntilTick = world.tick + SURFACING_TICKS;
  if (enemy.isBuried && world.tick < enemy.planUntilTick) return advance(world, enemy, player);
  if (!enemy.isBuried && enemy.stance !== Stance.recover && distanceToTile(player, enemy.to) > DIVE_DISTANCE) {
    setBuried(world, enemy, true);
    enemy.planUntilTick = 0;
  }
  if (tryToAttack(world, enemy, player)) return;
  if (enemy.isBuried) tunnelToward(world, enemy, tileUnder(player.x, player.y));
  else advance(world, enemy, player);
};

export const BEHAVIOURS: Record<EnemyKind['behaviour'], Behaviour> = {
  swarmer: closesIn,
  charger: closesIn,
  bloater: closesIn,
  bulwark: closesIn,
  guardian: closesIn,
  breaker: breaksWalls,
  spitter: keepsItsDistance,
  lobber: keepsItsDistance,
  snuffer: huntsTorches,
  burrower: burrows,
  borer: hidesInRock,
};
