import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import type { Player } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NO_TILE, rowOf, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { Zone } from '../../../shared/zones/zone-grid.ts';
import type { World } from '../../world/world.ts';
import { wallAt } from '../walls/walls.ts';
import { addEnemy, isDarkFloor } from './enemies.ts';

/** Enemies appear between the least distance and this many steps beyond it. */
const SPAWN_BELT_STEPS = 10;
const SPOT_TRIES = 8;
const ROLLS_PER_MINUTE = 120;

export function isPeaceful(world: World): boolean {
  return world.catalog.balance.difficulty[world.status.options.difficulty].pressure === 0;
}

export function playersInTheDark(world: World): Player[] {
  return [...world.crew.values()].filter((player) => isDarkFloor(world, tileUnder(player.x, player.y)));
}

/** A free tile from which an enemy can walk to this player and which is close to nobody, or `NO_TILE`. */
export function spawnSpotNear(world: World, player: Player): Tile {
  const { minTiles, capPerWorld } = world.catalog.balance.spawning;
  if (world.enemies.size >= capPerWorld) return NO_TILE;
  const scent = world.scents.of(player.id, tileUnder(player.x, player.y));
  const belt = scent.tilesBetween(Math.ceil(minTiles), Math.ceil(minTiles) + SPAWN_BELT_STEPS);
  const crew = [...world.crew.values()];
  for (let attempt = 0; attempt < SPOT_TRIES && belt.length > 0; attempt++) {
    const tile = belt[world.random.between(0, belt.length - 1)];
    if (world.enemiesByTile.has(tile) || wallAt(world, tile) !== undefined) continue;
    if (crew.every((other) => distanceToTile(other, tile) >= minTiles * TILE_SIZE)) return tile;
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

/** Tries one spot near a player. `chanceIn` says how likely an enemy is there, given its pool's rate. */
function trySpawn(world: World, player: Player, chanceIn: (perMinute: number) => number): boolean {
  if (world.enemies.size >= world.catalog.balance.spawning.capPerPlayer * world.crew.size) return false;
  const tile = spawnSpotNear(world, player);
  if (tile === NO_TILE) return false;
  const zone = world.terrain.generator.zones.zoneAt(centreX(tile), centreY(tile), world.lanterns);
  if (world.random.next() >= chanceIn(world.catalog.content.zones[zone].perMinute)) return false;
  const kind = pickFromPool(world, zone, tile);
  if (kind !== undefined) addEnemy(world, kind, tile);
  return kind !== undefined;
}

/** Rolls at the busiest pool's rate and thins by the spot's own, so that a spot is searched for only now and then. */
export function spawnEnemies(world: World): void {
  if (world.status.pressure === 0 || world.tick % ((60 * TICKS_PER_SECOND) / ROLLS_PER_MINUTE) !== 0) return;
  const busiest = Math.max(...Object.values(world.catalog.content.zones).map((pool) => pool.perMinute));
  const expected = Math.min((busiest * world.status.pressure) / ROLLS_PER_MINUTE, SPOT_TRIES);
  for (const player of playersInTheDark(world)) {
    for (let tries = Math.floor(expected + world.random.next()); tries > 0; tries--) {
      trySpawn(world, player, (perMinute) => perMinute / busiest);
    }
  }
}

/** A burst around a player. Lit ground takes its smaller share of it. */
function spawnBurst(world: World, player: Player, size: number): number {
  const usual = world.catalog.content.zones.wilds.perMinute;
  let spawned = 0;
  for (let tries = 0; tries < size; tries++)
    if (trySpawn(world, player, (perMinute) => perMinute / usual || 0)) spawned++;
  return spawned;
}

export function spawnWave(world: World): void {
  const { director, difficulty } = world.catalog.balance;
  const size = Math.round(director.waveSize * difficulty[world.status.options.difficulty].pressure);
  for (const player of playersInTheDark(world)) spawnBurst(world, player, size);
}

/** Wakes enemies in the tunnels behind whoever is nearest to a tile. Gives how many came. */
export function spawnAmbush(world: World, tile: Tile): number {
  const [nearest] = playersInTheDark(world).sort((a, b) => distanceToTile(a, tile) - distanceToTile(b, tile));
  if (nearest === undefined || isPeaceful(world) || distanceToTile(nearest, tile) > SPAWN_BELT_STEPS * TILE_SIZE)
    return 0;
  return spawnBurst(world, nearest, world.catalog.balance.world.ambushSize);
}
