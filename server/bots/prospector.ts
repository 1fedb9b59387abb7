import type { Band } from '../../shared/content/terrain-schema.ts';
import { hardness } from '../../shared/features/digging/dig-rules.ts';
import { statsOf } from '../../shared/game/stats.ts';
import type { GameView } from '../../shared/game/view.ts';
import {
  columnOf,
  NO_TILE,
  offsetsWithin,
  rowOf,
  stepsBetween,
  type Tile,
  tileAtColumn,
  tileUnder,
} from '../../shared/hex/tile.ts';
import type { Random } from '../../shared/worldgen/random.ts';

/** About as far as a player's light shows ore in the rock. Daylight shows trees and boulders further. */
const ORE_SIGHT = offsetsWithin(6);
const DAY_SIGHT = offsetsWithin(18);
const LEG_COLUMNS = 14;

/** Chooses where to dig for items: the nearest source in sight, and else further along the band. */
export class Prospector {
  private source: Tile = NO_TILE;
  private waypoint: Tile = NO_TILE;
  private heading: number;
  private lookedFrom: Tile = NO_TILE;

  constructor(private readonly random: Random) {
    this.heading = random.next() < 0.5 ? -1 : 1;
  }

  /** The nearest tile in sight that gives one of these items, or is a chest. */
  spot(view: GameView, items: readonly string[], isByDay: boolean): Tile {
    const { terrain, me, catalog } = view;
    const here = tileUnder(me.x, me.y);
    const yields = (tile: Tile): boolean => {
      const material = terrain.materialAt(tile);
      const isWanted = material !== undefined && (material.kind === 'chest' || items.includes(material.item ?? ''));
      return isWanted && hardness(view, statsOf(catalog, me), tile).ok;
    };
    if (this.source !== NO_TILE && yields(this.source) && stepsBetween(here, this.source) < 20) return this.source;
    if (this.source === NO_TILE && here === this.lookedFrom) return NO_TILE;
    const offset = (isByDay ? DAY_SIGHT : ORE_SIGHT).find((step) => yields(here + step));
    this.lookedFrom = here;
    this.source = offset === undefined ? NO_TILE : here + offset;
    return this.source;
  }

  /** A place to dig toward in a band, below its upper edge and above its blend into the next. */
  roam({ me, terrain }: GameView, band: Band): Tile {
    const here = tileUnder(me.x, me.y);
    const top = Math.min(band.lastRow, band.firstRow + 3);
    const bottom = Math.max(top, band.lastRow - band.blendDepth - 3);
    const isInBand = rowOf(this.waypoint) >= top && rowOf(this.waypoint) <= bottom;
    if (isInBand && stepsBetween(here, this.waypoint) > 3 && Math.abs(columnOf(here) - columnOf(this.waypoint)) < 30)
      return this.waypoint;
    if (Math.abs(columnOf(here)) > 300) this.heading = -Math.sign(columnOf(here));
    const depth = (rowOf(here) - top) / (bottom - top || 1);
    const choices = Array.from({ length: 5 }, () => {
      const rows = this.random.between(depth < 0.1 ? 0 : -16, depth > 0.9 ? 0 : 18);
      const row = Math.min(bottom, Math.max(top, rowOf(here) + rows));
      const tile = tileAtColumn(columnOf(here) + this.heading * this.random.between(5, LEG_COLUMNS), row);
      return { tile, dug: ORE_SIGHT.filter((step) => terrain.dug.has(tile + step)).length };
    });
    // Beside a tunnel, the ore is gone.
    this.waypoint = choices.reduce((best, choice) => (choice.dug < best.dug ? choice : best)).tile;
    return this.waypoint;
  }

  /** Drops the present aims, which could not be reached. */
  giveUp(): void {
    this.source = NO_TILE;
    this.waypoint = NO_TILE;
    this.heading = -this.heading;
  }
}
