import { peopleIn } from '../../../shared/features/companions/state.ts';
import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { difficultyOf } from '../../../shared/game/difficulty.ts';
import type { Player } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NO_TILE, rowOf, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { Zone } from '../../../shared/zones/zone-grid.ts';
import { takingPart } from '../../world/taking-part.ts';
import type { World } from '../../world/world.ts';
import { isInLight } from '../wick/light.ts';
import { addEnemy, isFreeFloor, isUnderground } from './enemies.ts';

/** Enemies appear between the least distance and this many steps beyond it. */
const SPAWN_BELT_STEPS = 10;
const SPOT_TRIES = 8;
const ROLLS_PER_MINUTE = 120;

export function isPeaceful(world: World): boolean {
  return difficultyOf(world).pressure === 0;
}

/** The players whom enemies spawn for. Idle players do not count, but if all underground are idle, one of them does. */
export function playersUnderground(world: World): Player[] {
  const isBelow = (player: Player): boolean => !player.isAway && isUnderground(world, tileUnder(player.x, player.y));
  const active = takingPart(world).filter(isBelow);
  return active.length > 0 ? active : peopleIn(world.crew).filter(isBelow).slice(0, 1);
}

export function hasRoomForEnemy(world: World): boolean {
  return world.enemies.size < world.catalog.balance.spawning.capPerWorld;
}

/** Whether the crew has so many enemies that only packs may still spawn. */
export function isCrowded(world: World): boolean {
  const cap = world.catalog.balance.spawning.capPerPlayer * Math.max(1, takingPart(world).length);
  return !hasRoomForEnemy(world) || world.enemies.size >= cap;
}

export function isFarFromTheCrew(world: World, tile: Tile): boolean {
  const least = world.catalog.balance.spawning.minTiles * TILE_SIZE;
  return [...world.crew.values()].every((player) => distanceToTile(player, tile) >= least);
}

/** A free tile from which an enemy can walk to this player and which is close to nobody, or `NO_TILE`. */
export function spawnSpotNear(world: World, player: Player): Tile {
  const { minTiles } = world.catalog.balance.spawning;
  if (!hasRoomForEnemy(world)) return NO_TILE;
  const field = world.distances.of(player.id, tileUnder(player.x, player.y));
  const belt = field.tilesBetween(Math.ceil(minTiles), Math.ceil(minTiles) + SPAWN_BELT_STEPS);
  for (let attempt = 0; attempt < SPOT_TRIES && belt.length > 0; attempt++) {
    const tile = belt[world.random.between(0, belt.length - 1)];
    if (isFreeFloor(world, tile) && isFarFromTheCrew(world, tile)) return tile;
  }
  return NO_TILE;
}

export function pickFromPool(world: World, zone: Zone, tile: Tile): EnemyKind | undefined {
  const row = rowOf(tile);
  const entries = world.catalog.content.zones[zone].enemies.filter(
    ({ fromRow, toRow }) => row >= fromRow && row <= toRow,
  );
  return entries.length === 0 ? undefined : world.catalog.enemies.get(world.random.pick(entries).enemy);
}

/**
 * Tries to spawn at one spot near a player, with the chance of its pool's rate over `busiest`. Nothing spawns in the
 * wick's light.
 */
function trySpawn(world: World, player: Player, busiest: number): void {
  const tile = isCrowded(world) ? NO_TILE : spawnSpotNear(world, player);
  if (tile === NO_TILE) return;
  const zone = world.terrain.generator.zones.zoneAt(centreX(tile), centreY(tile), world.lanterns);
  if (world.random.next() >= world.catalog.content.zones[zone].perMinute / busiest) return;
  // A lit cavern is left to its own pool, which is empty unless a mod fills it.
  const kind = zone === 'hub_lit' || !isInLight(world, tile) ? pickFromPool(world, zone, tile) : undefined;
  if (kind !== undefined) addEnemy(world, kind, tile);
}

/**
 * Rolls at the highest rate of any pool, and `trySpawn` corrects for the spot's own, so that spots are rarely searched
 * for.
 */
export function spawnEnemies(world: World): void {
  if (world.status.pressure === 0 || world.tick % ((60 * TICKS_PER_SECOND) / ROLLS_PER_MINUTE) !== 0) return;
  const busiest = Math.max(...Object.values(world.catalog.content.zones).map((pool) => pool.perMinute));
  const expected = Math.min((busiest * world.status.pressure) / ROLLS_PER_MINUTE, SPOT_TRIES);
  for (const player of playersUnderground(world)) {
    for (let tries = Math.floor(expected + world.random.next()); tries > 0; tries--) {
      trySpawn(world, player, busiest);
    }
  }
}
