import { type Chunk, cellOf, chunkOf, MASK_WORDS, tileOfCell } from '../hex/chunk.ts';
import type { Tile } from '../hex/tile.ts';
import { packMarks, unpackMark } from '../protocol/socket/packing.ts';
import type { ChunkState } from '../protocol/socket/state.ts';
import type { Mark, Terrain } from '../terrain/terrain.ts';
import { digestChunk } from './audit.ts';
import type { Cue } from './cues.ts';

/** A chunk's tiles as the server last sent them. */
interface Confirmed {
  dug: Uint32Array;
  marks: Map<Tile, number>;
}

/** More changes than this in one chunk mean an upheaval or an opened hollow, so no cue is made for each tile. */
const MAX_SINGLE_CHANGES = 12;

/** Keeps a terrain equal to the server's tiles, with the player's own unconfirmed digging laid over them. */
export class TileMirror {
  private readonly chunks = new Map<Chunk, Confirmed>();
  /**
   * The share of each tile's HP that the local player's inputs have taken, and the number of the last of those inputs.
   */
  private readonly predicted = new Map<Tile, { damage: number; input: number }>();

  constructor(
    readonly terrain: Terrain,
    private readonly cue: (cue: Cue) => void,
  ) {}

  has(chunk: Chunk): boolean {
    return this.chunks.has(chunk);
  }

  read(chunk: Chunk, state: ChunkState): void {
    const before = this.chunks.get(chunk);
    const now: Confirmed = { dug: new Uint32Array(MASK_WORDS), marks: new Map() };
    state.dug.forEach((word, index) => {
      now.dug[index] = word;
    });
    state.marks.forEach((mark, cell) => void now.marks.set(tileOfCell(chunk, Number(cell)), mark));
    this.chunks.set(chunk, now);
    const changed = before && differences(chunk, before, now);
    if (changed === undefined || changed.size > MAX_SINGLE_CHANGES) this.rewrite(chunk, now);
    else for (const tile of changed) this.confirm(tile);
  }

  drop(chunk: Chunk): void {
    this.chunks.delete(chunk);
    this.rewrite(chunk, { dug: new Uint32Array(MASK_WORDS), marks: new Map() });
  }

  /** Predicts one tick of the local player's digging, by input number `input`. */
  strike(tile: Tile, share: number, input: number): void {
    const material = this.terrain.indexAt(tile);
    const before = Math.max(this.predicted.get(tile)?.damage ?? 0, this.confirmedAt(tile).damage);
    this.predicted.set(tile, { damage: before + share, input });
    this.write(tile);
    this.cue({ type: this.terrain.isOpen(tile) ? 'tileBroken' : 'tileStruck', tile, material, own: true });
  }

  /** Whether the tile was open for the input of this number. */
  wasOpenAt(tile: Tile, input: number): boolean {
    return this.terrain.isOpen(tile) && (this.predicted.get(tile)?.input ?? -1) < input;
  }

  /** Undoes the predicted digging that the server did not do, although it has run those inputs. */
  settle(ackedInputs: number): void {
    for (const [tile, { damage, input }] of this.predicted) {
      if (input >= ackedInputs) continue;
      // Cracks come in stages, so finer progress that agrees with them is worth keeping for when the digger returns.
      const agrees =
        !isBroken(damage) && this.terrain.marks.has(tile) && damage - this.confirmedAt(tile).damage <= 0.25 + 1e-9;
      if (agrees && this.confirmedAt(tile).damage > 0 && input > ackedInputs - 100) continue;
      this.predicted.delete(tile);
      this.write(tile);
    }
  }

  /** A hash of each chunk in view, without the local player's unconfirmed digs. */
  digests(): number[] {
    return [...this.chunks].map(([chunk, confirmed]) => {
      const dug = this.terrain.dug.maskOf(chunk);
      const marks = packMarks(this.terrain, chunk);
      for (const tile of this.predicted.keys()) {
        if (chunkOf(tile) !== chunk) continue;
        const mark = confirmed.marks.get(tile);
        dug[cellOf(tile) >>> 5] &= ~(1 << (cellOf(tile) & 31));
        if (mark === undefined) marks.delete(tile);
        else marks.set(tile, mark);
      }
      return digestChunk(chunk, dug, marks);
    });
  }

  private confirmedAt(tile: Tile): { isDug: boolean; isMarked: boolean; material: number; damage: number } {
    const confirmed = this.chunks.get(chunkOf(tile));
    const cell = cellOf(tile);
    const mark = confirmed?.marks.get(tile);
    const isDug = confirmed !== undefined && ((confirmed.dug[cell >>> 5] >>> (cell & 31)) & 1) === 1;
    if (mark !== undefined) return { isDug, isMarked: true, ...unpackMark(mark) };
    return { isDug, isMarked: false, material: this.terrain.generatedAt(tile), damage: 0 };
  }

  private confirm(tile: Tile): void {
    const material = this.terrain.indexAt(tile);
    const wasOpen = this.terrain.isOpen(tile);
    const isOwn = this.predicted.has(tile);
    this.write(tile);
    if (wasOpen) return;
    if (this.terrain.isOpen(tile)) this.cue({ type: 'tileBroken', tile, material, own: isOwn });
    else if (!isOwn && this.terrain.crackStageAt(tile) > 0)
      this.cue({ type: 'tileStruck', tile, material, own: false });
  }

  private write(tile: Tile): void {
    const confirmed = this.confirmedAt(tile);
    if (confirmed.isDug) this.predicted.delete(tile);
    const damage = Math.max(confirmed.damage, this.predicted.get(tile)?.damage ?? 0);
    if (confirmed.isDug || isBroken(damage)) {
      if (!this.terrain.dug.has(tile)) this.terrain.remove(tile);
    } else if (confirmed.isMarked || damage > 0) this.terrain.set(tile, confirmed.material, 1 - damage);
    else this.terrain.restore(tile);
  }

  private rewrite(chunk: Chunk, { dug, marks }: Confirmed): void {
    const entries = [...marks].map(([tile, mark]): [Tile, Mark] => {
      const { material, damage } = unpackMark(mark);
      return [tile, { material, hp: 1 - damage, maxHp: 1 }];
    });
    this.terrain.setChunk(chunk, dug, entries);
    for (const tile of this.predicted.keys()) if (chunkOf(tile) === chunk) this.write(tile);
  }
}

function isBroken(damage: number): boolean {
  return damage >= 1 - 1e-9;
}

function differences(chunk: Chunk, before: Confirmed, now: Confirmed): Set<Tile> {
  const tiles = new Set<Tile>();
  for (let word = 0; word < MASK_WORDS; word++) {
    for (let bits = before.dug[word] ^ now.dug[word]; bits !== 0; bits &= bits - 1) {
      tiles.add(tileOfCell(chunk, word * 32 + 31 - Math.clz32(bits & -bits)));
    }
  }
  for (const [tile, mark] of now.marks) if (before.marks.get(tile) !== mark) tiles.add(tile);
  for (const tile of before.marks.keys()) if (!now.marks.has(tile)) tiles.add(tile);
  return tiles;
}
