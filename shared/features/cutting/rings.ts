// The rings that a player is offered round a lode, which is a lump of ore.

import type { Cost } from '../../game/costs.ts';
import type { Stats } from '../../game/stats.ts';
import { centreOf, lerp } from '../../hex/plane.ts';
import { NO_TILE, offsetsWithin, stepsBetween, type Tile, tileUnder } from '../../hex/tile.ts';
import type { Terrain } from '../../terrain/terrain.ts';
import { type Ground, hardness } from '../digging/dig-rules.ts';
import { countLodes, isRock, lodeOf, worthOf } from './pieces.ts';
import { planCut } from './plan.ts';

/** A cut that players are shown and bots dig, round one lode or several. */
export interface Ring {
  /** The middle tile of the lode that it was planned for. */
  lode: Tile;
  /** What is left to dig. */
  toDig: ReadonlySet<Tile>;
  piece: ReadonlySet<Tile>;
  worth: Cost;
  lodes: number;
}

/** The rings that could cut one lode loose. */
export interface RingChoices {
  lode: Tile;
  /** `narrow` goes round the lode alone, `wide` round its neighbours too. Each is undefined if it cannot be closed. */
  narrow: Ring | undefined;
  wide: Ring | undefined;
  /** Where there is no ring: the tiles that the pick cannot break. */
  heldBy: Tile[];
}

/** Lodes whose middles are this near can share a ring. */
const CLUSTER_STEPS = 4;
const WITHIN_A_LODE = offsetsWithin(1);

export function tilesOfLode(terrain: Terrain, lode: Tile): Tile[] {
  return WITHIN_A_LODE.map((step) => lode + step).filter(
    (tile) => lodeOf(terrain, tile) === lode && !terrain.loose.has(tile),
  );
}

/** The lodes within `steps` that still hold ore, the nearest first. */
export function lodesAround(terrain: Terrain, centre: Tile, steps: number): Tile[] {
  const ore = offsetsWithin(steps).filter((step) => !terrain.loose.has(centre + step));
  return [...new Set(ore.map((step) => lodeOf(terrain, centre + step)))].filter((lode) => lode !== NO_TILE);
}

export function ringRound(ground: Ground, stats: Stats, lode: Tile, core: Tile[]): Ring | undefined {
  const plan = core.length > 0 ? planCut(ground, stats, core) : undefined;
  if (plan === undefined || plan.ring.length === 0) return undefined;
  const { ring, piece } = plan;
  const lodes = countLodes(ground.terrain, piece);
  return { lode, toDig: new Set(ring), piece: new Set(piece), worth: worthOf(ground, stats, piece), lodes };
}

/** The lodes' tiles and the plain rock between them, so that they come loose as one piece. */
function joined(terrain: Terrain, lodes: Tile[]): Tile[] {
  const ore = new Set(lodes.flatMap((lode) => tilesOfLode(terrain, lode)));
  const between = lodes.flatMap((from, index) =>
    lodes.slice(index + 1).flatMap((to) => {
      const [a, b] = [centreOf(from), centreOf(to)];
      // Sample slightly off the line, because the line itself may run along the tiles' edges.
      return [0.25, 0.5, 0.75].map((share) => tileUnder(lerp(a.x, b.x, share) + 0.1, lerp(a.y, b.y, share) + 0.2));
    }),
  );
  return [...ore, ...new Set(between.filter((tile) => !ore.has(tile)))];
}

export function prospect(ground: Ground, stats: Stats, lode: Tile): RingChoices {
  const { terrain } = ground;
  const core = tilesOfLode(terrain, lode);
  const narrow = ringRound(ground, stats, lode, core);
  const canCut = (tile: Tile): boolean => hardness(ground, stats, tile).ok;
  const cluster = lodesAround(terrain, lode, CLUSTER_STEPS + 1).filter(
    (other) => stepsBetween(other, lode) <= CLUSTER_STEPS && joined(terrain, [lode, other]).every(canCut),
  );
  const together = joined(terrain, cluster).filter((tile) => isRock(terrain, tile));
  const wide = cluster.length > 1 ? ringRound(ground, stats, lode, together) : undefined;
  const touching = narrow === undefined ? core.flatMap((tile) => WITHIN_A_LODE.map((step) => tile + step)) : [];
  const heldBy = [...new Set(touching)].filter(
    (tile) => isRock(terrain, tile) && !terrain.loose.has(tile) && !canCut(tile),
  );
  return { lode, narrow, wide: (wide?.lodes ?? 0) > (narrow?.lodes ?? 0) ? wide : undefined, heldBy };
}
