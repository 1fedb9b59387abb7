import { type CutPlan, planCut } from '../../shared/features/cutting/plan.ts';
import { hardness, judgeDig } from '../../shared/features/digging/dig-rules.ts';
import { headingOf } from '../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  NEIGHBOURS,
  NO_TILE,
  offsetsWithin,
  stepsBetween,
  type Tile,
} from '../../shared/hex/tile.ts';
import { Use } from '../../shared/protocol/input.ts';
import type { Digger } from './digger.ts';
import type { Manner } from './find-path.ts';

/** Lodes of one cluster lie this far apart. */
const GROUP_GAP = offsetsWithin(2);
const MAX_GROUP_TILES = 30;
/** A ring is worth digging if it has at most this many tiles for each tile of ore. */
const RING_TILES_PER_ORE = 4;

/** The ore that a digger sees round a tile, with the rock between its lodes if `bridgesGaps`. */
function oreAround({ view, stats, here }: Digger, start: Tile, bridgesGaps: boolean): { ore: Tile[]; core: Tile[] } {
  const isSeenOre = (tile: Tile): boolean =>
    view.terrain.materialAt(tile)?.kind === 'ore' &&
    stepsBetween(tile, here) <= stats.sightTiles &&
    hardness(view, stats, tile).ok;
  const ore = new Set([start]);
  const bridges: Tile[] = [];
  const join = (tile: Tile): void => {
    const pending = [tile];
    ore.add(tile);
    for (const from of pending) {
      for (const step of NEIGHBOURS) {
        if (ore.has(from + step) || !isSeenOre(from + step)) continue;
        ore.add(from + step);
        pending.push(from + step);
      }
    }
  };
  join(start);
  for (const tile of bridgesGaps ? ore : []) {
    for (const step of GROUP_GAP) {
      if (ore.size > MAX_GROUP_TILES || ore.has(tile + step) || !isSeenOre(tile + step)) continue;
      const bridge = NEIGHBOURS.map((side) => tile + side).find(
        (between) => stepsBetween(between, tile + step) === 1 && hardness(view, stats, between).ok,
      );
      if (bridge === undefined) continue;
      bridges.push(bridge);
      join(tile + step);
    }
  }
  return { ore: [...ore], core: [...new Set([...ore, ...bridges])] };
}

/** The ring round the whole group of lodes at a tile, or else round its own lode. Undefined if none would pay. */
export function planFor(digger: Digger, tile: Tile): CutPlan | undefined {
  for (const bridgesGaps of [true, false]) {
    const { ore, core } = oreAround(digger, tile, bridgesGaps);
    const plan = planCut(digger.view, digger.stats, core);
    if (plan !== undefined && plan.ring.length <= RING_TILES_PER_ORE * ore.length + 2) return plan;
  }
}

/** Digs a planned ring, from the nearest tile on. Crewmates who plan the same ring each dig their own side. */
export class Ring {
  private readonly manner: Manner;
  private next: Tile = NO_TILE;

  constructor(private readonly plan: CutPlan) {
    this.manner = { spared: new Set(plan.piece) };
  }

  /** False when nothing is left that it can dig. */
  dig(digger: Digger): boolean {
    const { view, stats, input } = digger;
    const { terrain, me } = view;
    if (this.next === NO_TILE || !hardness(view, stats, this.next).ok) {
      const left = this.plan.ring.filter((tile) => hardness(view, stats, tile).ok);
      const effortOf = (tile: Tile): number => digger.tilesTo(tile) + (terrain.isExposed(tile) ? 0 : 1.5);
      if (left.length === 0) return false;
      this.next = left.reduce((best, tile) => (effortOf(tile) < effortOf(best) ? tile : best));
    }
    const isInReach = judgeDig(view, me, stats, this.next).ok;
    if ((!isInReach || digger.tilesTo(this.next) > 1.4) && !digger.walkTo(this.next, this.manner)) return false;
    if (isInReach) {
      input.facing = headingOf(centreX(this.next) - me.x, centreY(this.next) - me.y);
      input.use = Use.swing;
      input.target = this.next;
    }
    return true;
  }
}
