import { CELL_OFFSETS, CHUNK_CELLS, type Chunk, chunkCentre, chunkOf, MASK_WORDS, ROW_STARTS } from './chunk.ts';
import { TILE_KEY_LIMIT, type Tile } from './tile.ts';

const PAGE_WORDS = 32;
const PAGE_SLOTS = TILE_KEY_LIMIT / 1024;

function slotOf(tile: Tile): number {
  return ((tile >>> 18) << 8) | ((tile >>> 5) & 255);
}

/** A set of tiles at one bit each, in pages of 32 by 32 that exist only where a tile was added. */
export class TileSet {
  size = 0;
  /** Page 0 is shared by all empty slots and stays zero, so a lookup needs no branch. */
  private pageOfSlot = new Uint16Array(PAGE_SLOTS);
  private words = new Uint32Array(PAGE_WORDS * 16);
  private pages = 1;

  has(tile: Tile): boolean {
    return ((this.words[this.wordIndex(tile)] >>> (tile & 31)) & 1) === 1;
  }

  /** True if the tile is new to the set. */
  add(tile: Tile): boolean {
    if (this.has(tile)) return false;
    if (this.pageOfSlot[slotOf(tile)] === 0) this.addPage(slotOf(tile));
    this.words[this.wordIndex(tile)] |= 1 << (tile & 31);
    this.size++;
    return true;
  }

  /** True if the tile was in the set. */
  delete(tile: Tile): boolean {
    if (!this.has(tile)) return false;
    this.words[this.wordIndex(tile)] &= ~(1 << (tile & 31));
    this.size--;
    return true;
  }

  clone(): TileSet {
    const copy = new TileSet();
    copy.size = this.size;
    copy.pages = this.pages;
    copy.pageOfSlot.set(this.pageOfSlot);
    copy.words = this.words.slice();
    return copy;
  }

  /** Its tiles, in an order that depends only on which they are. */
  toArray(): Int32Array {
    const tiles = new Int32Array(this.size);
    let count = 0;
    for (let slot = 0; slot < PAGE_SLOTS; slot++) {
      const start = this.pageOfSlot[slot] * PAGE_WORDS;
      for (let row = 0; start > 0 && row < PAGE_WORDS; row++) {
        const first = ((slot >> 8) << 18) | (row << 13) | ((slot & 255) << 5);
        for (let bits = this.words[start + row] | 0; bits !== 0; bits &= bits - 1) {
          tiles[count++] = first + 31 - Math.clz32(bits & -bits);
        }
      }
    }
    return tiles;
  }

  /** The chunks that hold at least one of its tiles. */
  chunks(): Set<Chunk> {
    const chunks = new Set<Chunk>();
    for (const tile of this.toArray()) chunks.add(chunkOf(tile));
    return chunks;
  }

  /** One chunk's part of the set, as a bit for each cell. */
  maskOf(chunk: Chunk): Uint32Array {
    const mask = new Uint32Array(MASK_WORDS);
    const centre = chunkCentre(chunk);
    // The cells of a row are consecutive tiles, so each run that stays within one word on both sides moves at once.
    for (let row = 0, cell = 0; cell < CHUNK_CELLS; ) {
      const tile = centre + CELL_OFFSETS[cell];
      const run = Math.min(32 - (tile & 31), 32 - (cell & 31), ROW_STARTS[row + 1] - cell);
      mask[cell >>> 5] |= ((this.words[this.wordIndex(tile)] >>> (tile & 31)) & (-1 >>> (32 - run))) << (cell & 31);
      cell += run;
      if (cell === ROW_STARTS[row + 1]) row++;
    }
    return mask;
  }

  /** Makes one chunk's part of the set equal to a mask from `maskOf`. */
  setMask(chunk: Chunk, mask: ArrayLike<number>): void {
    const centre = chunkCentre(chunk);
    for (let cell = 0; cell < CHUNK_CELLS; cell++) {
      if ((mask[cell >>> 5] >>> (cell & 31)) & 1) this.add(centre + CELL_OFFSETS[cell]);
      else this.delete(centre + CELL_OFFSETS[cell]);
    }
  }

  private wordIndex(tile: Tile): number {
    return this.pageOfSlot[slotOf(tile)] * PAGE_WORDS + ((tile >>> 13) & 31);
  }

  private addPage(slot: number): void {
    if (this.pages * PAGE_WORDS === this.words.length) {
      const grown = new Uint32Array(Math.ceil(this.pages * 1.5) * PAGE_WORDS);
      grown.set(this.words);
      this.words = grown;
    }
    this.pageOfSlot[slot] = this.pages++;
  }
}
