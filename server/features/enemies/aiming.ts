// How an enemy chooses an attack, and the tile to aim it at.

import { type Attack, attacksOf, BLOW_TILES, GNAW } from '../../../shared/features/enemies/attacks.ts';
import type { ServerEnemy } from '../../../shared/features/enemies/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { centreOf, distanceToTile, headingX, headingY } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, NO_TILE, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { STILL } from '../../../shared/protocol/input.ts';
import type { World } from '../../world/world.ts';
import { burningTorchesAround } from '../torches/torches.ts';
import { isUnobstructed, signalAttack } from './attacks.ts';
import { isUnderground, sideOf } from './enemies.ts';

/** However fast a player walks, no attack is aimed further ahead of them than this. */
const MAX_LEAD_TILES = 4;

function isInLane(world: World, enemy: ServerEnemy, { rangeTiles }: Attack, player: Player): boolean {
  const ahead = NEIGHBOURS[sideOf(enemy.to, centreOf(tileUnder(player.x, player.y)))];
  for (let step = 1; step <= rangeTiles; step++) {
    const tile = enemy.to + ahead * step;
    if (!isUnderground(world, tile) || world.enemiesByTile.has(tile)) return false;
    if (distanceToTile(player, tile) < BLOW_TILES * TILE_SIZE) return true;
  }
  return false;
}

/**
 * The tile to aim at: the player's or, with the chance `lead`, the one that they will have walked to, so that circling
 * is no defence.
 */
function aimAt(world: World, player: Player, { lead, windupSeconds }: Attack): Tile {
  if (player.move === STILL || lead === 0 || world.random.next() >= lead) return tileUnder(player.x, player.y);
  const tiles = Math.min(MAX_LEAD_TILES, statsOf(world.catalog, player).tilesPerSecond * windupSeconds);
  for (let ahead = tiles * TILE_SIZE; ahead > 0; ahead -= TILE_SIZE / 2) {
    const tile = tileUnder(player.x + headingX(player.move) * ahead, player.y + headingY(player.move) * ahead);
    if (world.connected.has(tile)) return tile;
  }
  return tileUnder(player.x, player.y);
}

/** Where an attack could be aimed from here, or `NO_TILE`. */
function aimOf(world: World, enemy: ServerEnemy, attack: Attack, player: Player): Tile {
  if (attack.effect === 'snuff') {
    const torches = burningTorchesAround(world, enemy.to, attack.rangeTiles);
    return torches.find((tile) => isUnobstructed(world, enemy.to, centreOf(tile), attack)) ?? NO_TILE;
  }
  const tiles = distanceToTile(player, enemy.to) / TILE_SIZE;
  if (tiles > attack.rangeTiles || tiles < attack.minTiles) return NO_TILE;
  if (attack.effect === 'charge')
    return isInLane(world, enemy, attack, player) ? tileUnder(player.x, player.y) : NO_TILE;
  return isUnobstructed(world, enemy.to, player, attack) ? aimAt(world, player, attack) : NO_TILE;
}

/** Begins the windup of the enemy's first attack that could hit this player or a torch. False if there is none. */
export function tryToAttack(world: World, enemy: ServerEnemy, player: Player): boolean {
  const attacks = attacksOf(enemy.kind);
  for (let index = GNAW + 1; index < attacks.length; index++) {
    const attack = attacks[index];
    if (enemy.hp > enemy.kind.hp * attack.belowHealth || (enemy.isBuried && !attack.throughRock)) continue;
    if (attack.chance < 1 && world.random.next() >= attack.chance) continue;
    const aim = aimOf(world, enemy, attack, player);
    if (aim === NO_TILE) continue;
    signalAttack(world, enemy, index, aim);
    return true;
  }
  return false;
}
