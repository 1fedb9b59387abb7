import { centreX, centreY, type Side, TILE_SIZE, type Tile, tileUnder } from './tile.ts';

/** A place in world units. `y` grows with depth. */
export interface Point {
  x: number;
  y: number;
}

/** A direction in 64ths of a turn: 0 is east, 16 is down the screen. */
export type Heading = number;
export const HEADINGS = 64;

/** Cosines over a quarter turn, in 1024ths: `Math.cos` may differ between engines, and both sides must agree. */
const QUARTER = [1024, 1019, 1004, 980, 946, 903, 851, 792, 724, 650, 569, 483, 392, 297, 200, 100, 0];

export function headingX(heading: Heading): number {
  const folded = heading > 32 ? HEADINGS - heading : heading;
  return (folded > 16 ? -QUARTER[32 - folded] : QUARTER[folded]) / 1024;
}

export function headingY(heading: Heading): number {
  return headingX((heading + 48) % HEADINGS);
}

/** The heading nearest to a vector's direction. */
export function headingOf(dx: number, dy: number): Heading {
  const x = Math.abs(dx);
  const y = Math.abs(dy);
  let turn = 0;
  while (turn < 16 && x * QUARTER[turn + 1] + y * QUARTER[15 - turn] > x * QUARTER[turn] + y * QUARTER[16 - turn])
    turn++;
  const half = dx < 0 ? 32 - turn : turn;
  return dy < 0 ? (HEADINGS - half) % HEADINGS : half;
}

/** The tiles at each whole number of tiles' distance from a point, from `first` to `last`, along a heading. */
export function tilesAlong({ x, y }: Point, heading: Heading, first: number, last: number): Tile[] {
  return Array.from({ length: last - first + 1 }, (_, index) => {
    const far = (first + index) * TILE_SIZE;
    return tileUnder(x + headingX(heading) * far, y + headingY(heading) * far);
  });
}

/** `Math.hypot` is not exact in every engine; a square root is. */
export function length(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}

export function distance(a: Point, b: Point): number {
  return length(a.x - b.x, a.y - b.y);
}

export function distanceToTile(from: Point, tile: Tile): number {
  return length(from.x - centreX(tile), from.y - centreY(tile));
}

export function centreOf(tile: Tile): Point {
  return { x: centreX(tile), y: centreY(tile) };
}

/** How far from `a` to `b`, from 0 to 1, the point of that segment nearest to (x, y) lies. */
export function shareAlong(a: Point, b: Point, x: number, y: number): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const share = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1);
  return Math.min(1, Math.max(0, share));
}

export function distanceToSegment(a: Point, b: Point, x: number, y: number): number {
  const share = shareAlong(a, b, x, y);
  return length(x - lerp(a.x, b.x, share), y - lerp(a.y, b.y, share));
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** The side of a tile that a direction points at most nearly. */
export function sideToward(dx: number, dy: number): Side {
  return Math.round((headingOf(dx, dy) * 6) / HEADINGS) % 6;
}
