import { BufferAttribute, DynamicDrawUsage } from 'three';
import { CELL_OFFSETS, CHUNK_CELLS, CHUNK_RADIUS, ROW_STARTS } from '../../../shared/hex/chunk.ts';
import type { Point } from '../../../shared/hex/plane.ts';
import { columnOf, ROW_HEIGHT, rowOf, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';

/** A cell's centre and six corners, then four vertices for each of the two rock faces that the camera can see. */
export const CELL_VERTICES = 15;
export const FIRST_FACE_VERTEX = 7;
export const CHUNK_INDICES = CHUNK_CELLS * 30;

const TOP = [2, 1, 0, 3, 2, 0, 4, 3, 0, 5, 4, 0, 6, 5, 0, 1, 6, 0];
const FACES = [0, 4].map((first) => [0, 2, 1, 1, 2, 3].map((vertex) => FIRST_FACE_VERTEX + first + vertex));
/** By a cell's `faces`. */
const TRIANGLES = [[], FACES[0], FACES[1], FACES.flat()].map((faces) => Uint8Array.from([...TOP, ...faces]));

/**
 * The index buffer of a chunk's triangles that are on the screen. Without a graphics card each vertex is costly, and
 * most of a visible chunk often lies off the screen.
 */
export class ShownCells {
  readonly index: BufferAttribute;
  /** By cell: a bit for each of its two faces that shows. */
  private readonly faces = new Uint8Array(CHUNK_CELLS);
  private bounds = [-Infinity, Infinity, -Infinity, Infinity];
  private count = 0;
  private isStale = true;

  constructor(
    private readonly centre: Tile,
    indices: Uint16Array,
  ) {
    this.index = new BufferAttribute(indices, 1).setUsage(DynamicDrawUsage);
  }

  setFaces(cell: number, faces: number): void {
    this.isStale ||= this.faces[cell] !== faces;
    this.faces[cell] = faces;
  }

  showWithin(focus: Point, extent: Point): void {
    const bounds = [
      Math.ceil((focus.x - extent.x) / TILE_SIZE) - 1,
      Math.floor((focus.x + extent.x) / TILE_SIZE) + 1,
      Math.floor((focus.y - extent.y) / ROW_HEIGHT),
      Math.ceil((focus.y + extent.y) / ROW_HEIGHT),
    ];
    this.isStale ||= bounds.some((bound, at) => bound !== this.bounds[at]);
    this.bounds = bounds;
  }

  /** Brings the index up to date, and gives its length. */
  list(): number {
    if (!this.isStale) return this.count;
    const [left, right, top, bottom] = this.bounds;
    const indices = this.index.array;
    const firstRow = rowOf(this.centre) - CHUNK_RADIUS;
    let count = 0;
    for (let row = Math.max(0, top - firstRow); row <= Math.min(2 * CHUNK_RADIUS, bottom - firstRow); row++) {
      const start = ROW_STARTS[row];
      const column = columnOf(this.centre + CELL_OFFSETS[start]);
      const end = Math.min(ROW_STARTS[row + 1] - 1, start + Math.floor(right - column));
      for (let cell = start + Math.max(0, Math.ceil(left - column)); cell <= end; cell++) {
        const vertices = TRIANGLES[this.faces[cell]];
        for (let at = 0; at < vertices.length; at++) indices[count++] = cell * CELL_VERTICES + vertices[at];
      }
    }
    this.index.clearUpdateRanges();
    this.index.addUpdateRange(0, count);
    this.index.needsUpdate = count > 0;
    this.isStale = false;
    this.count = count;
    return count;
  }
}
