// A fill turns open tiles back into rock, for a collapse or a ritual.

import { type Chunk, chunkOf } from '../../shared/hex/chunk.ts';
import { isSurface, type Tile } from '../../shared/hex/tile.ts';
import type { TileSet } from '../../shared/hex/tile-set.ts';
import { SLICE, type SlicedJob } from '../../shared/sliced-job.ts';
import { ENEMIES_ON_THE_GROUND } from '../features/enemies/enemies.ts';
import { GRAVESTONES_ON_THE_GROUND } from '../features/falling/gravestones.ts';
import { LANTERNS_ON_THE_GROUND } from '../features/lanterns/lanterns.ts';
import { FIXTURES_ON_THE_GROUND } from '../world/fixtures.ts';
import { CREW_ON_THE_GROUND, isStandable } from '../world/placement.ts';
import { floodFromSurface } from '../world/terrain/connectivity.ts';
import { spareCorridors } from '../world/terrain/fill-plan.ts';
import type { Occupants } from '../world/terrain/occupants.ts';
import type { World } from '../world/world.ts';

export const OCCUPANTS: readonly Occupants[] = [
  FIXTURES_ON_THE_GROUND,
  ENEMIES_ON_THE_GROUND,
  GRAVESTONES_ON_THE_GROUND,
  LANTERNS_ON_THE_GROUND,
  CREW_ON_THE_GROUND,
];

export function* protectedTiles(world: World): SlicedJob<Tile[]> {
  const tiles: Tile[] = [];
  for (const { spared } of OCCUPANTS) for (const tile of spared(world)) if (tiles.push(tile) % SLICE === 0) yield;
  return tiles;
}

/**
 * Refills all open rock except `plan`. It does not trust the plan: protected tiles stay, with a way to daylight, and
 * what would be stranded is filled too. The terrain changes all at once, near the end.
 */
export function* writeFill(world: World, plan: TileSet): SlicedJob<void> {
  const { terrain } = world;
  let reach = yield* floodFromSurface(plan);
  const planned = reach.connected.size;
  yield* spareCorridors(terrain.dug, reach.connected, yield* protectedTiles(world));
  if (reach.connected.size > planned) {
    const widened = plan.clone();
    let count = 0;
    for (const tile of reach.connected.toArray()) {
      widened.add(tile);
      if (++count % (4 * SLICE) === 0) yield;
    }
    reach = yield* floodFromSurface(widened);
  }

  const dug = reach.connected.clone();
  const refilled = world.refilled.clone();
  const chunks = new Set<Chunk>();
  const chests: Tile[] = [];
  let visited = 0;
  for (const tile of terrain.dug.toArray()) {
    if (isSurface(tile)) dug.add(tile);
    else if (!dug.has(tile)) {
      refilled.add(tile);
      chunks.add(chunkOf(tile));
      if (terrain.materials[terrain.generatedAt(tile)]?.kind === 'chest') chests.push(tile);
    }
    if (++visited % (SLICE / 2) === 0) yield;
  }

  world.refilled = refilled;
  world.connected = reach.connected;
  world.status.digFront = reach.deepest;
  terrain.replaceDug(dug, chunks);
  for (const tile of chests) terrain.set(tile, terrain.generator.plainRockAt(tile));
  world.wick.forget();
  for (const { clearOut } of OCCUPANTS) {
    clearOut(world, (tile) => !isStandable(world, tile));
    yield;
  }
  yield* world.wick.rebuild();
}
