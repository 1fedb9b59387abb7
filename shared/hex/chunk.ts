import { qOf, rowOf, type Tile, tileAt } from './tile.ts';

/** A hexagon of tiles. Its lattice coordinates (a, b) are packed into 16 bits. */
export type Chunk = number;

/** A tile's place in its chunk, from 0 to 816, row by row. */
export type Cell = number;

export const CHUNK_RADIUS = 16;
export const CHUNK_CELLS = 817;
/** A chunk's tiles as one bit for each cell take this many 32-bit words. */
export const MASK_WORDS = 26;

const BIAS = 128;
const R = CHUNK_RADIUS;

/**
 * A tile's position modulo the lattice of chunks: both basis vectors map to 0. It finds a tile's cell without a search.
 */
function residue(q: number, r: number): number {
  return (((q - (3 * R + 1) * r) % CHUNK_CELLS) + CHUNK_CELLS) % CHUNK_CELLS;
}

/** Add `CELL_OFFSETS[cell]` to a chunk's centre tile to get that cell's tile. */
export const CELL_OFFSETS = new Int32Array(CHUNK_CELLS);
const CELL_BY_RESIDUE = new Uint16Array(CHUNK_CELLS);
for (let r = -R, cell = 0; r <= R; r++) {
  for (let q = Math.max(-R, -R - r); q <= Math.min(R, R - r); q++, cell++) {
    CELL_OFFSETS[cell] = tileAt(q, r) - tileAt(0, 0);
    CELL_BY_RESIDUE[residue(q, r)] = cell;
  }
}

/** The first cell of each of a chunk's rows, and then the number of cells. */
export const ROW_STARTS = [0];
for (let r = -R; r <= R; r++) ROW_STARTS.push(ROW_STARTS[r + R] + 2 * R + 1 - Math.abs(r));

export function chunkAt(a: number, b: number): Chunk {
  return ((a + BIAS) << 8) | (b + BIAS);
}

export function chunkA(chunk: Chunk): number {
  return (chunk >> 8) - BIAS;
}

export function chunkB(chunk: Chunk): number {
  return (chunk & 255) - BIAS;
}

export function chunkCentre(chunk: Chunk): Tile {
  const a = chunkA(chunk);
  const b = chunkB(chunk);
  return tileAt(a * (2 * R + 1) + b * R, b * (R + 1) - a * R);
}

export function cellOf(tile: Tile): Cell {
  return CELL_BY_RESIDUE[residue(qOf(tile), rowOf(tile))];
}

export function tileOfCell(chunk: Chunk, cell: Cell): Tile {
  return chunkCentre(chunk) + CELL_OFFSETS[cell];
}

export function chunkOf(tile: Tile): Chunk {
  const centre = tile - CELL_OFFSETS[cellOf(tile)];
  const q = qOf(centre);
  const r = rowOf(centre);
  return chunkAt(((R + 1) * q - R * r) / CHUNK_CELLS, (R * q + (2 * R + 1) * r) / CHUNK_CELLS);
}

/** The chunks within `rings` steps: 7 for one ring, 19 for two. */
export function chunksAround(chunk: Chunk, rings: number): Chunk[] {
  const chunks: Chunk[] = [];
  for (let da = -rings; da <= rings; da++) {
    for (let db = Math.max(-rings, -rings - da); db <= Math.min(rings, rings - da); db++) {
      chunks.push(chunkAt(chunkA(chunk) + da, chunkB(chunk) + db));
    }
  }
  return chunks;
}
