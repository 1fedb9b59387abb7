// Packs: groups of enemies that come from one place, which the crew is shown in advance.

import { isCursed } from '../../../shared/features/curses/curses.ts';
import type { Pack } from '../../../shared/features/enemies/state.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { difficultyOf } from '../../../shared/game/difficulty.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { centreOf, distanceToTile, HEADINGS, lerp, type Point, tilesAlong } from '../../../shared/hex/plane.ts';
import { ROW_HEIGHT, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { crewWeight } from '../../world/taking-part.ts';
import type { World } from '../../world/world.ts';
import { burningTorchesAround, snuffTorch } from '../torches/torches.ts';
import { isInLight } from '../wick/light.ts';
import { addEnemy, isBelowDaylight, NO_STAND } from './enemies.ts';
import { hasRoomForEnemy, isFarFromTheCrew, isPeaceful, pickFromPool, playersUnderground } from './spawning.ts';

/**
 * A pack starts at the first rock or dark floor whose distance from its target is between this constant and the next.
 */
const NEAREST_TILES = 9;
const FURTHEST_TILES = 24;
const DIRECTION_TRIES = 8;
/** A larger crew's wave comes in larger packs. */
const MAX_WAVE_PACKS = 24;
/** The ticks between one enemy of a pack setting out and the next. */
const FILE_TICKS = 6;
/** Digging wakes enemies only if a player is this near. */
const EARSHOT = 20 * TILE_SIZE;
const WAKING_SECONDS = 1.5;
const DRAUGHT_STEPS = 12;

/** The tile where a pack starts, buried. If all around is open and lit, it starts under that floor anyway. */
export function sourceNear(world: World, near: Point): Tile {
  const isHidden = (tile: Tile): boolean =>
    isFarFromTheCrew(world, tile) && !(world.terrain.isOpen(tile) && isInLight(world, tile));
  let furthest = tileUnder(near.x, near.y);
  for (let tries = 0; tries < DIRECTION_TRIES; tries++) {
    const heading = world.random.between(0, HEADINGS - 1);
    const line = tilesAlong(near, heading, NEAREST_TILES, FURTHEST_TILES).filter((tile) =>
      isBelowDaylight(world, tile),
    );
    const hidden = line.find(isHidden);
    if (hidden !== undefined) return hidden;
    furthest = line.at(-1) ?? furthest;
  }
  return furthest;
}

/** Marks where a pack will come from, for the whole crew to see. */
export function markPack(world: World, near: Point, size: number, inSeconds: number, stand = NO_STAND): void {
  const pack = { tile: sourceNear(world, near), dueTick: world.tick + ticksIn(inSeconds), size, stand };
  world.status.packs = [...world.status.packs, pack];
}

/** Splits a wave into packs of about equal size, and marks each near a different player who is outside the havens. */
export function markWave(world: World): void {
  const { director } = world.catalog.balance;
  const exposed = playersUnderground(world).filter((player) => havenAt(world, player) === undefined);
  if (exposed.length === 0) return;
  const row = exposed.reduce((sum, { y }) => sum + y, 0) / exposed.length / ROW_HEIGHT;
  const share = lerp(director.shallowShare, 1, Math.min(1, row / director.fullWaveRow));
  const size = Math.round(director.waveSize * (crewWeight(world, exposed) + 1) * share * difficultyOf(world).pressure);
  const packs = Math.min(MAX_WAVE_PACKS, Math.ceil(size / director.packSize));
  for (let pack = 0; pack < packs; pack++) {
    const seconds = director.warningSeconds + ((pack / packs) * director.peakSeconds) / 2;
    markPack(world, exposed[pack % exposed.length], Math.floor((size + pack) / packs), seconds);
  }
}

/** A noise at a tile calls a few enemies. False if none come. */
export function wakePack(world: World, tile: Tile, size: number): boolean {
  const isHeard = playersUnderground(world).some((player) => distanceToTile(player, tile) <= EARSHOT);
  if (!isHeard || isPeaceful(world) || world.status.packs.length >= 2 * MAX_WAVE_PACKS) return false;
  markPack(world, centreOf(tile), size, WAKING_SECONDS);
  return true;
}

export function releasePacks(world: World): void {
  const { packs } = world.status;
  if (!packs.some(({ dueTick }) => dueTick <= world.tick)) return;
  world.status.packs = packs.filter(({ dueTick }) => dueTick > world.tick);
  for (const pack of packs) if (pack.dueTick <= world.tick && !isPeaceful(world)) release(world, pack);
}

function release(world: World, { tile, size, stand: hub }: Pack): void {
  const stand = world.stands.get(hub);
  const poolTile = world.terrain.generator.level.hubs[hub]?.tile ?? tile;
  for (let sent = 0; sent < size && hasRoomForEnemy(world); sent++) {
    const kind = pickFromPool(world, stand === undefined ? 'wilds' : 'hub_dark', poolTile);
    if (kind !== undefined) addEnemy(world, kind, tile, { stand: hub, isBuried: true }).until += sent * FILE_TICKS;
    // A mod's pool may be empty at this depth, and the stand must still end.
    else if (stand !== undefined) stand.slain++;
  }
  const [torch] = isCursed(world, 'draught') ? burningTorchesAround(world, tile, DRAUGHT_STEPS) : [];
  if (torch !== undefined) snuffTorch(world, torch);
}
