import type { Catalog } from '../content/catalog.ts';
import type { Stats } from '../game/stats.ts';
import { TICKS_PER_SECOND } from '../game/time.ts';
import { type Heading, headingX, headingY, length, lerp, type Point, shareAlong } from '../hex/plane.ts';
import { centreX, centreY, isSurface, NEIGHBOURS, TILE_SIZE, tileAt, tileUnder } from '../hex/tile.ts';
import type { Terrain } from './terrain.ts';

/** Players' coordinates are whole multiples of 1 / STEPS_PER_UNIT, so they cross the wire exactly, as integers. */
export const STEPS_PER_UNIT = 4;

/** How near a walker comes to the centre of a solid tile. It leaves a lane down a tunnel one tile wide. */
const CLEARANCE = 23;

const AROUND: readonly Point[] = NEIGHBOURS.map((step) => ({
  x: centreX(tileAt(0, 0) + step),
  y: centreY(tileAt(0, 0) + step),
}));

/** What walking needs to know of a world. */
export interface Floor {
  readonly terrain: Pick<Terrain, 'isOpen' | 'generator'>;
  readonly catalog: Catalog;
}

export function snap(coordinate: number): number {
  // Adding zero turns -0 into 0, which is what a save or the wire would give back.
  return Math.round(coordinate * STEPS_PER_UNIT) / STEPS_PER_UNIT + 0;
}

/**
 * Moves a walker by one tick, sliding along rock. Rock is the set of lines between neighbouring solid centres, not
 * their hexagons, so that a straight wall is smooth and has no notch to catch on.
 */
export function walk({ terrain, catalog }: Floor, walker: Point, { tilesPerSecond }: Stats, heading: Heading): void {
  const { roadSpeed } = catalog.balance.player;
  const tile = tileUnder(walker.x, walker.y);
  const isOnRoad = isSurface(tile) && terrain.generator.surface.isRoad(tile);
  const stride = ((tilesPerSecond * TILE_SIZE) / TICKS_PER_SECOND) * (isOnRoad ? roadSpeed : 1);
  let solidSides = 0;
  for (let side = 0; side < 6; side++) if (!terrain.isOpen(tile + NEIGHBOURS[side])) solidSides |= 1 << side;

  let x = walker.x - centreX(tile) + headingX(heading) * stride;
  let y = walker.y - centreY(tile) + headingY(heading) * stride;
  // Twice round, since in a corner the push from one wall can end inside the other.
  for (let turn = 0; solidSides !== 0 && turn < 12; turn++) {
    const side = turn % 6;
    if ((solidSides & (1 << side)) === 0) continue;
    const next = (side + 1) % 6;
    const from = AROUND[side];
    const to = solidSides & (1 << next) ? AROUND[next] : from;
    const share = shareAlong(from, to, x, y);
    const dx = x - lerp(from.x, to.x, share);
    const dy = y - lerp(from.y, to.y, share);
    const gap = length(dx, dy);
    if (gap >= CLEARANCE || gap === 0) continue;
    x += dx * (CLEARANCE / gap - 1);
    y += dy * (CLEARANCE / gap - 1);
  }
  x = snap(x + centreX(tile));
  y = snap(y + centreY(tile));
  if (!terrain.isOpen(tileUnder(x, y))) return;
  walker.x = x;
  walker.y = y;
}
