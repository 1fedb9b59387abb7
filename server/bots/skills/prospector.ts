import type { Band } from '../../../shared/content/terrain-schema.ts';
import { havenTile, nearestHaven } from '../../../shared/features/travel/havens.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import {
  columnOf,
  NO_TILE,
  rowOf,
  stepsBetween,
  TILE_SIZE,
  type Tile,
  tileAtColumn,
  tileUnder,
} from '../../../shared/hex/tile.ts';
import type { BotBody } from '../bot-body.ts';

/** The bot remembers where the crew has been, in squares of this many columns and rows. */
const PLOT = 14;
const SEARCH_PLOTS = 4;
/** How much a plot's distance from the nearest haven, and from the crew's middle, counts against it. */
const HAVEN_PULL = 0.35;
const CREW_PULL = 0.5;
/** A plot that a crewmate is nearer to seems this much further, so that the crew works side by side. */
const TAKEN = 14 * TILE_SIZE;
const ARRIVED_STEPS = 4;

function plotOf(tile: Tile): Tile {
  const middle = (along: number): number => (Math.floor(along / PLOT) + 0.5) * PLOT;
  return tileAtColumn(middle(columnOf(tile)), middle(rowOf(tile)));
}

/** Chooses where to dig next when no ore is in sight: the nearest rock of a band that the crew has not been through. */
export class Prospector {
  private readonly searched = new Set<Tile>();
  private waypoint: Tile = NO_TILE;
  private band?: Band;

  constructor(private readonly bot: BotBody) {}

  /** Call now and then, while the crew looks for ore. */
  noteTheCrew(): void {
    for (const { x, y } of this.bot.people) this.searched.add(plotOf(tileUnder(x, y)));
  }

  /** Call when the crew is after something else, which it may have passed by. */
  forget(): void {
    this.searched.clear();
    this.waypoint = NO_TILE;
  }

  waypointIn(band: Band): Tile {
    const { here } = this.bot;
    if (this.waypoint !== NO_TILE && stepsBetween(here, this.waypoint) <= ARRIVED_STEPS) this.giveUp();
    if (band !== this.band || this.waypoint === NO_TILE || this.searched.has(plotOf(this.waypoint))) {
      this.band = band;
      this.waypoint = this.choose(band);
    }
    return this.waypoint;
  }

  giveUp(): void {
    this.searched.add(plotOf(this.waypoint));
    this.waypoint = NO_TILE;
  }

  private choose(band: Band): Tile {
    const { view, here, habits, random, people } = this.bot;
    const bottom = Math.max(band.firstRow, band.lastRow - band.blendDepth);
    const inBand = (column: number, row: number): Tile =>
      tileAtColumn(column, Math.min(bottom, Math.max(band.firstRow, row)));
    const middle = { x: 0, y: 0 };
    for (const { x, y } of people) {
      middle.x += x / people.length;
      middle.y += y / people.length;
    }
    const origin = plotOf(inBand(columnOf(here), rowOf(here)));
    const haven = centreOf(havenTile(view, nearestHaven(view, centreOf(origin))));
    let [best, least] = [NO_TILE, Infinity];
    for (let down = -SEARCH_PLOTS; down <= SEARCH_PLOTS; down++) {
      for (let across = -SEARCH_PLOTS; across <= SEARCH_PLOTS; across++) {
        const tile = inBand(columnOf(origin) + across * PLOT, rowOf(origin) + down * PLOT);
        if (this.searched.has(plotOf(tile))) continue;
        const effort =
          distanceToTile(view.me, tile) +
          (habits.tendsWick ? HAVEN_PULL * distanceToTile(haven, tile) : 0) +
          (habits.keepsNear ? CREW_PULL * distanceToTile(middle, tile) : 0) +
          (habits.keepsNear && !this.bot.isNearestTo(tile, people) ? TAKEN : 0) +
          (random.next() * PLOT * TILE_SIZE) / 2;
        if (effort < least) [best, least] = [tile, effort];
      }
    }
    if (best === NO_TILE) this.searched.clear();
    return best === NO_TILE ? inBand(columnOf(here) + SEARCH_PLOTS * PLOT, rowOf(here)) : best;
  }
}
