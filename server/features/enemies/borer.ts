// The borer: a guardian that hides in the rock, and has to be cut out.

import { ringRound } from '../../../shared/features/cutting/rings.ts';
import { type ServerEnemy, Stance } from '../../../shared/features/enemies/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distanceToTile, HEADINGS, type Point, tilesAlong } from '../../../shared/hex/plane.ts';
import { NO_TILE, stepsBetween, type Tile } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';
import { crewStats } from '../digging/picks.ts';
import { tryToAttack } from './aiming.ts';
import { isBelowDaylight, setBuried, setCourse } from './enemies.ts';
import { tunnelToward } from './moves.ts';

const LAIR_SECONDS = 16;
/** A borer looks this far for rock, which reaches out of the largest cavern. */
const SEARCH_TILES = 48;
const SEARCH_TRIES = 6;
const LEAST_MOVE_STEPS = 4;

/**
 * Picks a borer's lair: the nearest of several tiles a little way into rock that the crew could cut loose. A hurt borer
 * hides deeper.
 */
function chooseLair(world: World, enemy: ServerEnemy, near: Point): Tile {
  const { terrain } = world;
  const depth = enemy.hp > enemy.kind.hp / 2 ? 2 : 3;
  const lairs = Array.from({ length: SEARCH_TRIES }, () =>
    tilesAlong(near, world.random.between(0, HEADINGS - 1), 1, SEARCH_TILES)
      .filter((tile) => isBelowDaylight(world, tile) && !terrain.isOpen(tile) && !terrain.loose.has(tile))
      .at(depth - 1),
  ).filter((tile): tile is Tile => tile !== undefined && stepsBetween(tile, enemy.to) >= LEAST_MOVE_STEPS);
  const stats = crewStats(world);
  lairs.sort((a, b) => distanceToTile(near, a) - distanceToTile(near, b));
  return lairs.find((tile) => ringRound(world, stats, tile, [tile]) !== undefined) ?? enemy.to;
}

/**
 * A borer attacks from a lair in the rock. It moves when the lair is dug or its time is up, but cannot leave a loose
 * piece.
 */
export function hidesInRock(world: World, enemy: ServerEnemy, player: Player): void {
  const { terrain } = world;
  if (!enemy.isBuried) setBuried(world, enemy, true);
  const isTrapped = terrain.loose.has(enemy.to);
  const isRestless = enemy.lair === NO_TILE || terrain.isOpen(enemy.lair) || world.tick >= enemy.planUntilTick;
  if (isRestless && !isTrapped) {
    enemy.lair = chooseLair(world, enemy, terrain.generator.level.hubs[enemy.stand] ?? player);
    enemy.planUntilTick =
      world.tick + ticksIn(LAIR_SECONDS + stepsBetween(enemy.to, enemy.lair) / enemy.kind.tilesPerSecond);
  }
  if (enemy.to !== enemy.lair && !isTrapped) tunnelToward(world, enemy, enemy.lair);
  else if (isTrapped || !tryToAttack(world, enemy, player)) setCourse(world, enemy, Stance.idle);
}
