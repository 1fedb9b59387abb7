// Chooses which open tiles stay open when a collapse or a ritual refills the rest.

import { isSurface, NEIGHBOURS, type Tile } from '../../../shared/hex/tile.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import { SLICE, type SlicedJob } from '../../../shared/sliced-job.ts';
import { mouthsOf } from './connectivity.ts';

/** How soon a tile should refill, from 0, last, to 1, first. */
export type FillPriority = (tile: Tile) => number;

const BUCKETS = 256;

/**
 * The tiles to keep so that up to `count` of the open ones refill. The kept region grows from the surface, least eager
 * tiles first, so it is connected however far it gets; then each protected tile gets a corridor to it.
 */
export function* planFill(
  open: TileSet,
  count: number,
  priority: FillPriority,
  protectedTiles: readonly Tile[],
): SlicedJob<TileSet> {
  const kept = new TileSet();
  const queued = new TileSet();
  const buckets = Array.from({ length: BUCKETS }, (): Tile[] => []);
  let lowest = 0;
  const offer = (tile: Tile): void => {
    const bucket = Math.max(0, Math.min(BUCKETS - 1, Math.floor(priority(tile) * BUCKETS)));
    queued.add(tile);
    buckets[bucket].push(tile);
    lowest = Math.min(lowest, bucket);
  };
  mouthsOf(open).forEach(offer);
  while (kept.size < open.size - count && lowest < BUCKETS) {
    const tile = buckets[lowest].pop();
    if (tile === undefined) {
      lowest++;
      continue;
    }
    kept.add(tile);
    for (let side = 0; side < 6; side++) {
      const next = tile + NEIGHBOURS[side];
      if (open.has(next) && !queued.has(next) && !isSurface(next)) offer(next);
    }
    if (kept.size % (SLICE / 2) === 0) yield;
  }
  yield* spareCorridors(open, kept, protectedTiles);
  return kept;
}

/** Adds to `kept` the shortest way through `open` from each protected tile to it. `kept` must lead to the surface. */
export function* spareCorridors(open: TileSet, kept: TileSet, protectedTiles: readonly Tile[]): SlicedJob<void> {
  const cutOff = new Set(protectedTiles.filter((tile) => open.has(tile) && !kept.has(tile) && !isSurface(tile)));
  if (cutOff.size === 0) return;
  const seen = kept.clone();
  // The search's back pointers: one set for each side, holding the tiles whose predecessor lies on that side.
  const wayBack = NEIGHBOURS.map(() => new TileSet());
  let queue: Iterable<Tile> = kept.toArray();
  let nextRing = mouthsOf(open).filter((mouth) => seen.add(mouth));
  let left = cutOff.size - nextRing.filter((mouth) => cutOff.has(mouth)).length;
  let visited = 0;
  do {
    for (const tile of queue) {
      for (let side = 0; side < 6; side++) {
        const next = tile + NEIGHBOURS[side];
        if (!open.has(next) || isSurface(next) || !seen.add(next)) continue;
        wayBack[(side + 3) % 6].add(next);
        nextRing.push(next);
        if (cutOff.has(next)) left--;
      }
      if (++visited % SLICE === 0) yield;
    }
    queue = nextRing;
    if (nextRing.length === 0) break;
    nextRing = [];
  } while (left > 0);

  for (const start of cutOff) {
    let tile = start;
    while (seen.has(tile) && kept.add(tile)) {
      const side = wayBack.findIndex((tiles) => tiles.has(tile));
      if (side >= 0) tile += NEIGHBOURS[side];
      if (++visited % SLICE === 0) yield;
    }
  }
}
