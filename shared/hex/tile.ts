/**
 * A pointy-top hex in axial coordinates, packed into one 24-bit integer. Keys sort by row, so the larger of two tiles
 * is the deeper, and a neighbour is one addition away.
 */
export type Tile = number;

/** One of a tile's six sides: 0 is east, and they count clockwise on the screen (1 is south-east). */
export type Side = number;

const ROW_STRIDE = 1 << 13;
const Q_BIAS = 4096;
const R_BIAS = 256;

/** Outside every world: stands for "no tile". */
export const NO_TILE: Tile = 0;
/** Every tile's key is below this. */
export const TILE_KEY_LIMIT = 1536 * ROW_STRIDE;

/** World units between neighbouring centres. */
export const TILE_SIZE = 32;
export const ROW_HEIGHT = 27.712812921102035;

export const WORLD_COLUMNS = 4096;
export const SURFACE_ROWS = 66;
export const ROCK_ROWS = 1024;

/** Add one of these to a tile to get its neighbour on that `Side`. */
export const NEIGHBOURS: readonly number[] = [1, ROW_STRIDE, ROW_STRIDE - 1, -1, -ROW_STRIDE, 1 - ROW_STRIDE];

export function tileAt(q: number, r: number): Tile {
  return (r + R_BIAS) * ROW_STRIDE + q + Q_BIAS;
}

export function qOf(tile: Tile): number {
  return (tile & (ROW_STRIDE - 1)) - Q_BIAS;
}

export function rowOf(tile: Tile): number {
  return (tile >>> 13) - R_BIAS;
}

/** Odd rows lie half a column to the right, so a column can end in .5. */
export function columnOf(tile: Tile): number {
  return qOf(tile) + rowOf(tile) / 2;
}

export function tileAtColumn(column: number, row: number): Tile {
  return tileAt(Math.floor(column) - (row >> 1), row);
}

export function isSurface(tile: Tile): boolean {
  return tile < R_BIAS * ROW_STRIDE;
}

/** False for the unbreakable rim and all beyond it. */
export function isInWorld(tile: Tile): boolean {
  const row = rowOf(tile);
  const column = qOf(tile) + (row >> 1);
  return row >= -SURFACE_ROWS && row < ROCK_ROWS && column >= -WORLD_COLUMNS / 2 && column < WORLD_COLUMNS / 2;
}

export function centreX(tile: Tile): number {
  return columnOf(tile) * TILE_SIZE;
}

/** Grows with depth. */
export function centreY(tile: Tile): number {
  return rowOf(tile) * ROW_HEIGHT;
}

export function tileUnder(x: number, y: number): Tile {
  const exactR = y / ROW_HEIGHT;
  const exactQ = x / TILE_SIZE - exactR / 2;
  const q = Math.round(exactQ);
  const r = Math.round(exactR);
  const dq = exactQ - q;
  const dr = exactR - r;
  return Math.abs(dq) >= Math.abs(dr) ? tileAt(q + Math.round(dq + dr / 2), r) : tileAt(q, r + Math.round(dr + dq / 2));
}

export function stepsBetween(a: Tile, b: Tile): number {
  const dq = qOf(a) - qOf(b);
  const dr = rowOf(a) - rowOf(b);
  return Math.max(Math.abs(dq), Math.abs(dr), Math.abs(dq + dr));
}

/** Offsets for small radii are computed once, since the rules ask for them in every tick. */
const SMALL_DISCS = Array.from({ length: 17 }, (_, radius) => listOffsets(radius));

/** Add each of these to a tile to get the tiles within `radius` steps of it, nearest first. */
export function offsetsWithin(radius: number): readonly number[] {
  return SMALL_DISCS[Math.floor(radius)] ?? listOffsets(radius);
}

function listOffsets(radius: number): number[] {
  const offsets = [0];
  for (let ring = 1; ring <= radius; ring++) {
    let offset = NEIGHBOURS[4] * ring;
    for (const step of NEIGHBOURS) {
      for (let i = 0; i < ring; i++) {
        offsets.push(offset);
        offset += step;
      }
    }
  }
  return offsets;
}
