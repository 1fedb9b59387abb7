import type { Material } from '../content/terrain-schema.ts';
import type { Chunk } from '../hex/chunk.ts';
import { isSurface, NEIGHBOURS, type Tile } from '../hex/tile.ts';
import { TileMap } from '../hex/tile-map.ts';
import { TileSet } from '../hex/tile-set.ts';
import { FIRST_MATERIAL, type Generator, type MaterialIndex, OPEN } from '../worldgen/generator.ts';

/** A solid tile that differs from the generated one: damaged, or set to another material. */
export interface Mark {
  material: MaterialIndex;
  hp: number;
  maxHp: number;
}

export interface TerrainWatcher {
  tileChanged(tile: Tile): void;
  /** Any of the chunk's tiles may have changed. */
  chunkChanged(chunk: Chunk): void;
  /** Called after a ritual: any solid tile may now be of another material. */
  regenerated?(): void;
}

export const CRACK_STAGES = 4;
/** The cache holds a patch of 128 by 128 tiles without a collision. */
const CACHE_SIDE = 128;
/** Equal blows must add up to a tile's HP despite rounding. */
const ROUNDING = 1e-9;

/** Stands in for a material that the world was made with and a content edit has since removed. */
function forgotten(id: string): Material {
  return {
    id,
    name: id,
    kind: 'rock',
    tier: 0,
    hp: 100,
    digSeconds: 1,
    durabilityCost: 1,
    item: id,
    colour: '#808080',
    sound: 'stone',
  };
}

/** The world's tiles, kept as differences from what the generator gives. */
export class Terrain {
  /** Read `dug` and `marks` freely, but change them through the methods, which tell the watchers. */
  dug = new TileSet();
  readonly marks = new TileMap<Mark>();
  readonly watchers = new Set<TerrainWatcher>();
  /** The tiles of the pieces that are cut loose and about to shatter. No pick touches them. */
  readonly loose = new Set<Tile>();
  /** By `MaterialIndex`. Open ground and the rim have none. */
  readonly materials: readonly (Material | undefined)[];
  rituals = 0;
  /** Each entry is a tile's key above its generated material's 8 bits. */
  private readonly cache = new Uint32Array(CACHE_SIDE * CACHE_SIDE);

  constructor(
    readonly generator: Generator,
    materials: readonly Material[],
  ) {
    const known = generator.genesis.materialIds.map(
      (id) => materials.find((entry) => entry.id === id) ?? forgotten(id),
    );
    this.materials = [...new Array<undefined>(FIRST_MATERIAL), ...known];
  }

  isOpen(tile: Tile): boolean {
    return this.dug.has(tile) || (isSurface(tile) && this.indexAt(tile) === OPEN);
  }

  /** Whether a pick can get at a tile: a neighbour is open, or is part of the surface. */
  isExposed(tile: Tile): boolean {
    return NEIGHBOURS.some((step) => isSurface(tile + step) || this.dug.has(tile + step));
  }

  indexAt(tile: Tile): MaterialIndex {
    return this.dug.has(tile) ? OPEN : (this.marks.get(tile)?.material ?? this.generatedAt(tile));
  }

  /** Undefined for open ground and the rim. */
  materialAt(tile: Tile): Material | undefined {
    return this.materials[this.indexAt(tile)];
  }

  generatedAt(tile: Tile): MaterialIndex {
    const slot = ((tile >>> 13) % CACHE_SIDE) * CACHE_SIDE + (tile % CACHE_SIDE);
    const entry = this.cache[slot];
    if (entry >>> 8 === tile && entry !== 0) return entry & 255;
    const material = this.generator.materialAt(tile, this.rituals);
    this.cache[slot] = (tile << 8) | material;
    return material;
  }

  /** From 0, whole, to `CRACK_STAGES`, about to break. */
  crackStageAt(tile: Tile): number {
    const mark = this.marks.get(tile);
    return mark === undefined ? 0 : Math.ceil((1 - mark.hp / mark.maxHp) * CRACK_STAGES);
  }

  /** Makes a tile solid, of this material, with this share of its HP left. */
  set(tile: Tile, material: MaterialIndex, shareLeft = 1): void {
    const maxHp = this.materials[material]?.hp ?? 1;
    this.dug.delete(tile);
    this.marks.set(tile, { material, hp: maxHp * shareLeft, maxHp });
    this.tell(tile);
  }

  remove(tile: Tile): void {
    this.dug.add(tile);
    this.marks.delete(tile);
    this.tell(tile);
  }

  /** Makes a tile what the generator gives. */
  restore(tile: Tile): void {
    this.dug.delete(tile);
    this.marks.delete(tile);
    this.tell(tile);
  }

  /** Takes a share of its full HP from a breakable tile. True if that removed it. */
  damage(tile: Tile, share: number): boolean {
    let mark = this.marks.get(tile);
    if (mark === undefined) {
      const material = this.indexAt(tile);
      const maxHp = this.materials[material]?.hp;
      if (maxHp === undefined) return false;
      mark = { material, hp: maxHp, maxHp };
      this.marks.set(tile, mark);
    }
    mark.hp -= mark.maxHp * share;
    const isBroken = mark.hp <= mark.maxHp * ROUNDING;
    if (isBroken) this.remove(tile);
    else this.tell(tile);
    return isBroken;
  }

  /** Replaces all that is known of one chunk. */
  setChunk(chunk: Chunk, dugMask: ArrayLike<number>, marks: Iterable<readonly [Tile, Mark]>): void {
    this.dug.setMask(chunk, dugMask);
    for (const tile of [...this.marks.inChunk(chunk).keys()]) this.marks.delete(tile);
    for (const [tile, mark] of marks) this.marks.set(tile, mark);
    for (const watcher of this.watchers) watcher.chunkChanged(chunk);
  }

  /** Swaps in another set of dug tiles, which differs from the present one only in `chunks`. */
  replaceDug(dug: TileSet, chunks: Iterable<Chunk>): void {
    this.dug = dug;
    for (const chunk of chunks) for (const watcher of this.watchers) watcher.chunkChanged(chunk);
  }

  setRituals(rituals: number): void {
    if (rituals === this.rituals) return;
    this.rituals = rituals;
    this.cache.fill(0);
    for (const watcher of this.watchers) watcher.regenerated?.();
  }

  private tell(tile: Tile): void {
    for (const watcher of this.watchers) watcher.tileChanged(tile);
  }
}
