import { isSurface, NEIGHBOURS, type Tile, tileAt, tileAtColumn, WORLD_COLUMNS } from '../../../shared/hex/tile.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import { SLICE, type SlicedJob } from '../../../shared/sliced-job.ts';
import type { World } from '../world.ts';

/** The dig front of a world with no open rock. */
const NO_FRONT = tileAt(0, 0);

/** The tiles of a set that lie in the first row of rock, and so touch the surface. */
export function mouthsOf(open: TileSet): Tile[] {
  const first = tileAtColumn(-WORLD_COLUMNS / 2, 0);
  const mouths: Tile[] = [];
  for (let tile = first; tile < first + WORLD_COLUMNS; tile++) if (open.has(tile)) mouths.push(tile);
  return mouths;
}

/** Adds a newly opened tile to the connected set if it touches that set, along with all the open tiles behind it. */
export function connect(world: World, opened: Tile): void {
  const { connected, terrain, status } = world;
  if (isSurface(opened) || connected.has(opened)) return;
  if (!NEIGHBOURS.some((step) => isSurface(opened + step) || connected.has(opened + step))) return;
  if (connected.size === 0) status.digFront = opened;
  connected.add(opened);
  const pending = [opened];
  for (let tile = pending.pop(); tile !== undefined; tile = pending.pop()) {
    status.digFront = Math.max(status.digFront, tile);
    for (const step of NEIGHBOURS) {
      const next = tile + step;
      if (!isSurface(next) && terrain.dug.has(next) && connected.add(next)) pending.push(next);
    }
  }
}

export interface Reach {
  connected: TileSet;
  deepest: Tile;
}

/** The rock tiles of a set that lead to the surface within it, found afresh. */
export function* floodFromSurface(open: TileSet): SlicedJob<Reach> {
  const connected = new TileSet();
  let ring = mouthsOf(open);
  let deepest = ring[0] ?? NO_FRONT;
  let visited = 0;
  for (const tile of ring) connected.add(tile);
  while (ring.length > 0) {
    const nextRing: Tile[] = [];
    for (const tile of ring) {
      deepest = Math.max(deepest, tile);
      for (let side = 0; side < 6; side++) {
        const next = tile + NEIGHBOURS[side];
        if (open.has(next) && !isSurface(next) && connected.add(next)) nextRing.push(next);
      }
      if (++visited % SLICE === 0) yield;
    }
    ring = nextRing;
  }
  return { connected, deepest };
}
