import type { Band } from '../content/terrain-schema.ts';
import { distance, shareAlong } from '../hex/plane.ts';
import {
  centreX,
  centreY,
  isInWorld,
  isSurface,
  NEIGHBOURS,
  NO_TILE,
  ROCK_ROWS,
  rowOf,
  type Side,
  stepsBetween,
  type Tile,
} from '../hex/tile.ts';
import { WILDS, ZoneGrid } from '../zones/zone-grid.ts';
import { LESSON_TILE } from './camp.ts';
import { grainSideAt, isOnVein, lodeShapeAt } from './deposits.ts';
import type { Genesis } from './genesis.ts';
import { createLevel, type Level } from './level.ts';
import { placePillars } from './pillars.ts';
import { pickWeighted, roll } from './random.ts';
import { Surface } from './surface.ts';

/** What a tile is made of: `OPEN`, `RIM`, or `FIRST_MATERIAL` plus an index into the genesis's `materialIds`. */
export type MaterialIndex = number;
export const OPEN: MaterialIndex = 0;
export const RIM: MaterialIndex = 1;
export const FIRST_MATERIAL: MaterialIndex = 2;

export const NO_HOLLOW = -1;

const BLEND_SALT = 1;
const INCLUSION_SALT = 2;
const EXOTIC_SALT = 3;
const LODE_SALT = 9;
const EXOTIC_LODE_SALT = 11;
/** However many rituals are held, most lodes stay the ore that picks are made of. */
export const MAX_EXOTIC_LODE_SHARE = 0.25;

interface Slice {
  material: MaterialIndex;
  chance: number;
}

/** The untouched world: a pure function of its genesis and the number of rituals held. */
export class Generator {
  readonly level: Level;
  readonly zones: ZoneGrid;
  private readonly bandOfRow = new Uint8Array(ROCK_ROWS);
  private readonly strata: { main: MaterialIndex; inclusions: Slice[] }[];
  private readonly exotics: MaterialIndex[];
  private readonly pillars: Set<Tile>;
  /** The ore of the lode by the camp, if there is one. */
  readonly lesson: MaterialIndex | undefined;

  /** Laying the surface's roads is half of the work, which a caller that must not pause for long can do first. */
  constructor(
    readonly genesis: Genesis,
    readonly surface = new Surface(genesis.seed),
  ) {
    this.level = createLevel(genesis);
    this.zones = new ZoneGrid(this.level);
    this.strata = genesis.layers.map((band, index) => {
      this.bandOfRow.fill(index, band.firstRow, band.lastRow + 1);
      const inclusions = band.inclusions.map(({ material, chance }) => ({ material: this.indexOf(material), chance }));
      return { main: this.indexOf(band.material), inclusions };
    });
    this.exotics = genesis.exotics.map((exotic) => this.indexOf(exotic.material));
    this.pillars = placePillars(genesis, this.zones);
    [this.lesson] = genesis.layers.flatMap(({ twist }) =>
      twist?.kind === 'lesson' ? [this.indexOf(twist.material)] : [],
    );
  }

  materialAt(tile: Tile, rituals: number): MaterialIndex {
    if (!isInWorld(tile)) return RIM;
    if (isSurface(tile)) {
      const prop = this.surface.propAt(tile);
      return prop === null ? OPEN : this.indexOf(prop);
    }
    const { main, inclusions } = this.strata[this.blendedBandOf(tile)];
    // Hollows and plugs hold no ore. That hints at a sealed hollow, and makes a filled one plain rock.
    if (this.isInStructure(tile)) return main;
    if (this.isByTheLesson(tile)) return (stepsBetween(tile, LESSON_TILE) <= 1 ? this.lesson : undefined) ?? main;
    const deposit = this.lodeOreAt(tile, rituals) ?? this.veinAt(tile);
    if (deposit !== undefined) return deposit;
    let left = roll(this.genesis.seed, INCLUSION_SALT, tile);
    for (const { material, chance } of inclusions) {
      left -= chance;
      if (left < 0) return material;
    }
    return rituals > 0 && !this.bandAt(tile).byHand ? (this.exoticAt(tile, rituals) ?? main) : main;
  }

  /** The middle tile of the lode that a tile was generated as part of, or `NO_TILE`. */
  lodeAt(tile: Tile): Tile {
    if (isSurface(tile) || !isInWorld(tile) || this.isInStructure(tile)) return NO_TILE;
    if (this.isByTheLesson(tile)) return stepsBetween(tile, LESSON_TILE) <= 1 ? LESSON_TILE : NO_TILE;
    if (this.bandAt(tile).lodes.length === 0) return NO_TILE;
    const middle = lodeShapeAt(this.genesis.seed, tile);
    return middle !== NO_TILE && this.bandAt(middle).lodes.length > 0 ? middle : NO_TILE;
  }

  /** The side along which a tile splits, from 0 to 2, if its band has a grain. */
  grainAt(tile: Tile): Side | undefined {
    return this.bandAt(tile).twist?.kind === 'grain' ? grainSideAt(this.genesis.seed, tile) : undefined;
  }

  isPillar(tile: Tile): boolean {
    return this.pillars.has(tile);
  }

  /** The rock of a tile without any inclusion. */
  plainRockAt(tile: Tile): MaterialIndex {
    return this.strata[this.blendedBandOf(tile)].main;
  }

  /** The band whose rows hold the tile. The surface counts as the first. */
  bandAt(tile: Tile): Band {
    return this.genesis.layers[this.bandIndexAt(tile)];
  }

  /**
   * The index of the band that a tile is generated from. Where two bands blend, the lower one grows likelier with
   * depth.
   */
  blendedBandOf(tile: Tile): number {
    const index = this.bandIndexAt(tile);
    const { lastRow, blendDepth } = this.genesis.layers[index];
    const rowsIn = rowOf(tile) - (lastRow - blendDepth);
    if (rowsIn <= 0 || index === this.strata.length - 1) return index;
    return roll(this.genesis.seed, BLEND_SALT, tile) < rowsIn / (blendDepth + 1) ? index + 1 : index;
  }

  /** The hub whose hollow holds the tile: its cavern, or a gallery on its side of the plug. Else `NO_HOLLOW`. */
  hollowAt(tile: Tile): number {
    const { pathableWilds, plugThickness } = this.genesis.level;
    if (!pathableWilds || isSurface(tile) || !isInWorld(tile)) return NO_HOLLOW;
    const { hubs, spokes } = this.level;
    const structure = this.zones.structureAt(centreX(tile), centreY(tile));
    if (structure === WILDS || this.isPillar(tile)) return NO_HOLLOW;
    if (structure < hubs.length) return structure;
    const { from, to } = spokes[structure - hubs.length];
    const span = distance(hubs[from], hubs[to]);
    const plug = (hubs[from].r + span - hubs[to].r) / 2;
    const pastPlug = shareAlong(hubs[from], hubs[to], centreX(tile), centreY(tile)) * span - plug;
    if (Math.abs(pastPlug) <= plugThickness / 2) return NO_HOLLOW;
    return pastPlug < 0 ? from : to;
  }

  private isInStructure(tile: Tile): boolean {
    return this.genesis.level.pathableWilds && this.zones.structureAt(centreX(tile), centreY(tile)) !== WILDS;
  }

  private isByTheLesson(tile: Tile): boolean {
    return this.lesson !== undefined && stepsBetween(tile, LESSON_TILE) <= 3;
  }

  private lodeOreAt(tile: Tile, rituals: number): MaterialIndex | undefined {
    const middle = this.lodeAt(tile);
    if (middle === NO_TILE) return undefined;
    const { seed, exotics } = this.genesis;
    const { lodes } = this.bandAt(middle);
    const byHand = NEIGHBOURS.some((step) => this.bandAt(middle + step).byHand);
    const exotic = exotics.findLast(({ fromRow, lodesPerRitual }, index) => {
      const share = byHand || rowOf(middle) < fromRow ? 0 : Math.min(MAX_EXOTIC_LODE_SHARE, lodesPerRitual * rituals);
      return roll(seed, EXOTIC_LODE_SALT + 256 * index, middle) < share;
    });
    return this.indexOf(
      (exotic ?? lodes[pickWeighted(lodes, ({ weight }) => weight, roll(seed, LODE_SALT, middle))]).material,
    );
  }

  /**
   * A vein's material. A rib is as unbreakable as the world's rim, so it never touches a lode, which it would hold up
   * for good.
   */
  private veinAt(tile: Tile): MaterialIndex | undefined {
    const { twist } = this.bandAt(tile);
    const hasVeins = twist?.kind === 'ribs' || twist?.kind === 'fissures' || twist?.kind === 'seams';
    if (!hasVeins || !isOnVein(this.genesis.seed, tile)) return undefined;
    if (twist.kind !== 'ribs') return this.indexOf(twist.material);
    const isClear = NEIGHBOURS.every((step) => this.lodeAt(tile + step) === NO_TILE);
    return isClear && this.zones.structureAt(centreX(tile), centreY(tile)) === WILDS ? RIM : undefined;
  }

  private bandIndexAt(tile: Tile): number {
    return this.bandOfRow[Math.min(ROCK_ROWS - 1, Math.max(0, rowOf(tile)))];
  }

  private exoticAt(tile: Tile, rituals: number): MaterialIndex | undefined {
    return this.exotics.find((_, index) => {
      const { fromRow, chancePerRitual, maxChance } = this.genesis.exotics[index];
      const chance = Math.min(maxChance, chancePerRitual * rituals);
      return rowOf(tile) >= fromRow && roll(this.genesis.seed, EXOTIC_SALT + 256 * index, tile) < chance;
    });
  }

  private indexOf(material: string): MaterialIndex {
    return FIRST_MATERIAL + this.genesis.materialIds.indexOf(material);
  }
}
