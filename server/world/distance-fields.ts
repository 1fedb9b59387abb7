import { isSurface, NEIGHBOURS, NO_TILE, qOf, rowOf, type Tile, tileAt } from '../../shared/hex/tile.ts';
import type { Terrain } from '../../shared/terrain/terrain.ts';

/** Enemies find a player from at most this many steps away. */
const FIELD_STEPS = 30;
export const NO_WAY = 255;

const WINDOW = 64;
const MAX_TILES = 3 * FIELD_STEPS * (FIELD_STEPS + 1) + 1;

/** A distance field covers less than `WINDOW` tiles each way, so wrapped coordinates never collide within it. */
function slotOf(tile: Tile): number {
  return ((tile >>> 13) % WINDOW) * WINDOW + (tile % WINDOW);
}

/**
 * The walking distance from one tile to those around it: a breadth-first search that goes only as far as it is asked.
 * Its answers depend on the terrain and the origin alone, so it is never saved.
 */
export class DistanceField {
  origin: Tile = NO_TILE;
  /** For each tile, its distance plus one. Zero means not reached yet. */
  private readonly marks = new Uint8Array(WINDOW * WINDOW);
  private readonly queue = new Int32Array(MAX_TILES);
  private head = 0;
  private tail = 0;

  constructor(
    private readonly terrain: Terrain,
    /** The first tile of the first row below daylight. */
    private readonly firstDark: Tile,
  ) {}

  restart(origin: Tile): void {
    this.origin = origin;
    this.marks.fill(0);
    this.marks[slotOf(origin)] = 1;
    this.queue[0] = origin;
    this.head = 0;
    this.tail = 1;
  }

  covers(tile: Tile): boolean {
    return (
      Math.abs(qOf(tile) - qOf(this.origin)) <= FIELD_STEPS && Math.abs(rowOf(tile) - rowOf(this.origin)) <= FIELD_STEPS
    );
  }

  /** Steps from the origin, or `NO_WAY`. */
  stepsTo(tile: Tile): number {
    if (tile !== this.origin && !(this.covers(tile) && this.isWalkable(tile))) return NO_WAY;
    const slot = slotOf(tile);
    while (this.marks[slot] === 0 && this.head < this.tail) this.expand();
    return this.marks[slot] === 0 ? NO_WAY : this.marks[slot] - 1;
  }

  /** The tiles from `min` to `max` steps away. The array is valid until the next call on this distance field. */
  tilesBetween(min: number, max: number): Int32Array {
    while (this.head < this.tail && this.stepsAt(this.head) < max) this.expand();
    let start = 0;
    while (start < this.tail && this.stepsAt(start) < min) start++;
    let end = this.tail;
    while (end > start && this.stepsAt(end - 1) > max) end--;
    return this.queue.subarray(start, end);
  }

  private stepsAt(index: number): number {
    return this.marks[slotOf(this.queue[index])] - 1;
  }

  private isWalkable(tile: Tile): boolean {
    return tile >= this.firstDark && this.terrain.dug.has(tile);
  }

  private expand(): void {
    const tile = this.queue[this.head++];
    const mark = this.marks[slotOf(tile)];
    if (mark > FIELD_STEPS) return;
    for (let side = 0; side < 6; side++) {
      const next = tile + NEIGHBOURS[side];
      if (this.marks[slotOf(next)] !== 0 || !this.isWalkable(next)) continue;
      this.marks[slotOf(next)] = mark + 1;
      this.queue[this.tail++] = next;
    }
  }
}

/** The most lanterns and torches that have a distance field at one time. */
const MAX_PLACES = 12;

/** One distance field for each player or place, shared by all the enemies that are after it. */
export class DistanceFields {
  private readonly byPlayer = new Map<number, DistanceField>();
  private readonly byPlace = new Map<Tile, DistanceField>();
  private readonly firstDark: Tile;

  constructor(
    private readonly terrain: Terrain,
    daylightRows: number,
  ) {
    this.firstDark = tileAt(-4096, daylightRows);
    terrain.watchers.add({
      tileChanged: (tile) => {
        // A tile with a mark was only cracked, which opens no way.
        if (isSurface(tile) || terrain.crackStageAt(tile) > 0) return;
        for (const fields of [this.byPlayer, this.byPlace])
          for (const field of fields.values()) if (field.covers(tile)) field.origin = NO_TILE;
      },
      chunkChanged: () => {
        this.byPlayer.clear();
        this.byPlace.clear();
      },
    });
  }

  of(player: number, origin: Tile): DistanceField {
    return this.from(this.byPlayer, player, origin);
  }

  ofPlace(tile: Tile): DistanceField {
    const [oldest] = this.byPlace.keys();
    if (this.byPlace.size === MAX_PLACES && !this.byPlace.has(tile)) this.byPlace.delete(oldest);
    return this.from(this.byPlace, tile, tile);
  }

  private from(fields: Map<number, DistanceField>, key: number, origin: Tile): DistanceField {
    let field = fields.get(key);
    if (field === undefined) {
      field = new DistanceField(this.terrain, this.firstDark);
      fields.set(key, field);
    }
    if (field.origin !== origin) field.restart(origin);
    return field;
  }

  forget(player: number): void {
    this.byPlayer.delete(player);
  }
}
