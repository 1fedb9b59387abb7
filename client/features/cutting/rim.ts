// Finds the next tile to dig, and the way to it, for a digger who follows a ring round a lode.

import { NEIGHBOURS, NO_TILE, stepsBetween, type Tile } from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';

/** The next move along a ring. */
export interface RimMove {
  /** The tile of the ring to dig next, which may still be out of reach. */
  target: Tile;
  /** The open tile to walk to on the way there, or `NO_TILE` when the digger stands beside it. */
  via: Tile;
}

/** The longest way that the digger is walked automatically. */
const MAX_STEPS = 16;

/**
 * The next move toward `preferred` while that is still to dig, and otherwise toward the nearest tile of the ring on
 * foot.
 */
export function nextOnRim(
  terrain: Terrain,
  from: Tile,
  toDig: ReadonlySet<Tile>,
  preferred: Tile,
): RimMove | undefined {
  const wanted = toDig.has(preferred) ? new Set([preferred]) : toDig;
  const reached = new Map([[from, { via: NO_TILE, steps: 0 }]]);
  for (const [tile, { via, steps }] of reached) {
    const around = NEIGHBOURS.map((step) => tile + step);
    const beside = around.filter((next) => wanted.has(next));
    // Continuing from the last tile keeps the digger going round in one direction.
    const [target] = beside.sort((a, b) => stepsBetween(a, preferred) - stepsBetween(b, preferred));
    if (target !== undefined) return { target, via };
    for (const next of steps < MAX_STEPS ? around : []) {
      if (terrain.isOpen(next) && !reached.has(next))
        reached.set(next, { via: via === NO_TILE ? next : via, steps: steps + 1 });
    }
  }
  return wanted === toDig ? undefined : nextOnRim(terrain, from, toDig, NO_TILE);
}
