import { CHUNK_RADIUS, type Chunk, chunkOf } from './chunk.ts';
import { NEIGHBOURS, type Tile } from './tile.ts';

const NOTHING: ReadonlyMap<Tile, never> = new Map<Tile, never>();

export type ReadonlyTileMap<T> = ReadonlyMap<Tile, T> & Pick<TileMap<T>, 'mayHaveWithin'>;

/** A map for the few tiles that carry more than a bit. It can also list one chunk's entries without a scan. */
export class TileMap<T> extends Map<Tile, T> {
  private readonly byChunk = new Map<Chunk, Map<Tile, T>>();

  override set(tile: Tile, value: T): this {
    const chunk = chunkOf(tile);
    this.byChunk.set(chunk, (this.byChunk.get(chunk) ?? new Map<Tile, T>()).set(tile, value));
    return super.set(tile, value);
  }

  override delete(tile: Tile): boolean {
    if (!super.delete(tile)) return false;
    const chunk = chunkOf(tile);
    const entries = this.byChunk.get(chunk);
    entries?.delete(tile);
    if (entries?.size === 0) this.byChunk.delete(chunk);
    return true;
  }

  override clear(): void {
    this.byChunk.clear();
    super.clear();
  }

  inChunk(chunk: Chunk): ReadonlyMap<Tile, T> {
    return this.byChunk.get(chunk) ?? NOTHING;
  }

  /**
   * False only if no entry is within `steps`. Up to a chunk's radius, a chunk that overlaps a hexagon holds one of its
   * corners.
   */
  mayHaveWithin(tile: Tile, steps: number): boolean {
    const corner = Math.ceil(steps);
    return corner > CHUNK_RADIUS || NEIGHBOURS.some((step) => this.byChunk.has(chunkOf(tile + corner * step)));
  }

  chunks(): Iterable<Chunk> {
    return this.byChunk.keys();
  }
}
