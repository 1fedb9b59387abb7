// Heaps of rock that fall into a kindled cavern. Cutting one loose feeds the lantern's flame.

import { isRock } from '../../../shared/features/cutting/pieces.ts';
import { pickBreaks } from '../../../shared/features/digging/dig-rules.ts';
import { ringRoundHeap } from '../../../shared/features/lanterns/heaps.ts';
import type { ServerStand } from '../../../shared/features/lanterns/state.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { HEADINGS, tilesAlong } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, offsetsWithin, stepsBetween, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { Hub } from '../../../shared/worldgen/level.ts';
import { announce } from '../../world/changes.ts';
import { mayRaiseRockAt, raiseRock } from '../../world/terrain/raise-rock.ts';
import type { World } from '../../world/world.ts';
import { crewStats } from '../digging/picks.ts';

const SITE_TRIES = 24;
const RECHECK_TICKS = ticksIn(5);
/** The least distance from a heap's middle to the lantern, a brazier or another heap's middle. */
const CLEAR_STEPS = 3;

/**
 * A site for a heap along a heading from the lantern: two tiles short of the wall, so that it leans on it, or else at
 * the rim.
 */
function siteToward({ terrain }: World, cavern: Hub, heading: number, needsWall: boolean): Tile | undefined {
  const line = [...new Set(tilesAlong(cavern, heading, 1, Math.ceil(cavern.r / TILE_SIZE) + 3))];
  const wall = line.findIndex((tile) => isRock(terrain, tile));
  return wall >= 0 ? line[wall - 2] : needsWall ? undefined : line[line.length - 5];
}

/** The index of the ore that the wick burns, or -1 if the world has none. */
function fuelOf({ terrain, catalog }: World): number {
  return terrain.materials.findIndex(
    (material) => material?.kind === 'ore' && Object.hasOwn(catalog.balance.wick.fuel, material.item ?? ''),
  );
}

function canBeCut(world: World, heap: Tile): boolean {
  return ringRoundHeap(world, crewStats(world), heap) !== undefined;
}

/** For when the floor has no room for a heap: cracks the cavern's wall to expose a core of fuel. */
function crackWall(world: World, cavern: Hub): Tile | undefined {
  const { terrain } = world;
  const line = tilesAlong(
    cavern,
    world.random.between(0, HEADINGS - 1),
    CLEAR_STEPS,
    3 * Math.ceil(cavern.r / TILE_SIZE),
  );
  const core = line.find((tile) => isRock(terrain, tile));
  if (core === undefined || terrain.materialAt(core)?.kind !== 'rock' || !canBeCut(world, core)) return undefined;
  if (fuelOf(world) >= 0) terrain.set(core, fuelOf(world));
  return core;
}

/**
 * Drops a heap: rock round a core of the wick's fuel. False if there was no room for the core and some rock beside it.
 */
function dropHeap(world: World, cavern: Hub, middle: Tile): boolean {
  const { terrain } = world;
  if (!mayRaiseRockAt(world, middle)) return false;
  const fuel = fuelOf(world);
  const { tool } = crewStats(world);
  const wallFirst = offsetsWithin(1)
    .map((step) => middle + step)
    .sort((a, b) => stepsBetween(b, cavern.tile) - stepsBetween(a, cavern.tile));
  for (const tile of wallFirst) {
    if (!raiseRock(world, tile) || fuel < 0) continue;
    const rock = terrain.materialAt(tile);
    if (tile === middle || (tool !== undefined && rock !== undefined && !pickBreaks(tool, rock)))
      terrain.set(tile, fuel);
  }
  return isRock(terrain, middle) && NEIGHBOURS.some((step) => isRock(terrain, middle + step));
}

/** Brings the heaps in a kindled cavern up to their full number. Rock never falls on anyone, or cuts the wick. */
export function dropRock(world: World, hub: number, stand: ServerStand): void {
  const cavern = world.terrain.generator.level.hubs[hub];
  const wanted = world.catalog.balance.stands.heaps;
  const heaps = [...stand.heaps];
  for (let tries = 0; tries < SITE_TRIES && heaps.length < wanted; tries++) {
    const middle = siteToward(world, cavern, world.random.between(0, HEADINGS - 1), tries < SITE_TRIES / 2);
    const taken = [cavern.tile, ...heaps, ...stand.braziers.map(({ tile }) => tile)];
    if (middle === undefined || taken.some((tile) => stepsBetween(tile, middle) < CLEAR_STEPS)) continue;
    if (dropHeap(world, cavern, middle) && canBeCut(world, middle)) heaps.push(middle);
  }
  const core = heaps.length === 0 ? crackWall(world, cavern) : undefined;
  if (core !== undefined) heaps.push(core);
  if (heaps.length === stand.heaps.length) return;
  announce(world, { type: 'rockFell', heaps: heaps.slice(stand.heaps.length) });
  stand.heaps = heaps;
}

/** Forgets the heaps that were dug away or can no longer be cut, and drops more when there have been none for a while. */
export function keepRockFalling(world: World, hub: number, stand: ServerStand): void {
  const { terrain } = world;
  const isLying = (heap: Tile): boolean =>
    terrain.loose.has(heap) || (!terrain.isOpen(heap) && (world.tick % RECHECK_TICKS !== 0 || canBeCut(world, heap)));
  if (!stand.heaps.every(isLying)) stand.heaps = stand.heaps.filter(isLying);
  const isDue = stand.heaps.length === 0 && world.tick >= stand.rockfallTick;
  if (isDue) dropRock(world, hub, stand);
  const waitSeconds =
    stand.scene === 'rockfall' || stand.heaps.length === 0 ? 1 : world.catalog.balance.stands.rockfallSeconds;
  if (isDue || stand.heaps.length > 0) stand.rockfallTick = world.tick + ticksIn(waitSeconds);
}
