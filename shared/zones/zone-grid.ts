import { distanceToSegment, type Point } from '../hex/plane.ts';
import type { Level } from '../worldgen/level.ts';

export type Zone = 'wilds' | 'spoke_dark' | 'spoke_lit' | 'hub_dark' | 'hub_lit';

/** What is known of a hub and its lantern. */
export const Lantern = { sealed: 0, dark: 1, kindling: 2, lit: 3 } as const;

/** A hub's index, or the number of hubs plus a spoke's index. So a lower one wins where two overlap. */
export type Structure = number;
export const WILDS: Structure = -1;

export const ZONE_CELL_SIZE = 64;
/** No point of a cell is further than this from its centre. */
const CELL_REACH = 45.26;
/** Cell values from here up index a list of candidates; those below are a structure plus one. */
const BORDER = 0x8000;

/** All points within `radius` of a segment. A hub's segment has no length. */
interface Capsule {
  from: Point;
  to: Point;
  radius: number;
}

/**
 * A grid that finds the hub or spoke at a point, built once. It holds no light: each lookup is given the current
 * lanterns.
 */
export class ZoneGrid {
  private readonly capsules: Capsule[];
  private readonly candidates: Structure[][] = [];
  private readonly cells: Uint16Array;
  readonly left: number;
  readonly top: number;
  private readonly columns: number;
  private readonly rows: number;

  constructor(readonly level: Level) {
    const { hubs, spokes, spokeHalfWidth, bounds } = level;
    this.capsules = [
      ...hubs.map((hub) => ({ from: hub, to: hub, radius: hub.r })),
      ...spokes.map(({ from, to }) => ({ from: hubs[from], to: hubs[to], radius: spokeHalfWidth })),
    ];
    this.left = bounds.left;
    // The sky above the highest hub holds nothing, and is half of a precomputed level's bounds.
    this.top = Math.min(bounds.bottom, ...hubs.map((hub) => hub.y - Math.max(hub.r, spokeHalfWidth) - 1));
    this.columns = Math.floor((bounds.right - this.left) / ZONE_CELL_SIZE) + 1;
    this.rows = Math.floor((bounds.bottom - this.top) / ZONE_CELL_SIZE) + 1;
    this.cells = new Uint16Array(this.columns * this.rows);
    this.bake();
  }

  structureAt(x: number, y: number): Structure {
    const column = Math.floor((x - this.left) / ZONE_CELL_SIZE);
    const row = Math.floor((y - this.top) / ZONE_CELL_SIZE);
    if (column < 0 || row < 0 || column >= this.columns || row >= this.rows) return WILDS;
    const cell = this.cells[row * this.columns + column];
    if (cell < BORDER) return cell - 1;
    for (const structure of this.candidates[cell - BORDER]) {
      const { from, to, radius } = this.capsules[structure];
      if (distanceToSegment(from, to, x, y) <= radius) return structure;
    }
    return WILDS;
  }

  /** The index of the hub that holds a point, or -1. */
  hubAt(x: number, y: number): number {
    const structure = this.structureAt(x, y);
    return structure < this.level.hubs.length ? structure : -1;
  }

  zoneAt(x: number, y: number, lanterns: ArrayLike<number>): Zone {
    const structure = this.structureAt(x, y);
    if (structure === WILDS) return 'wilds';
    const { hubs, spokes } = this.level;
    if (structure < hubs.length) return lanterns[structure] === Lantern.lit ? 'hub_lit' : 'hub_dark';
    const { from, to } = spokes[structure - hubs.length];
    return lanterns[from] === Lantern.lit || lanterns[to] === Lantern.lit ? 'spoke_lit' : 'spoke_dark';
  }

  private bake(): void {
    const covered = new Set<number>();
    const touching = new Map<number, Structure[]>();
    this.capsules.forEach((capsule, structure) => {
      this.forEachCellNear(capsule, (cell, isInside) => {
        if (covered.has(cell)) return;
        if (isInside) covered.add(cell);
        if (isInside && !touching.has(cell)) this.cells[cell] = structure + 1;
        else touching.set(cell, [...(touching.get(cell) ?? []), structure]);
      });
    });
    const known = new Map<string, number>();
    for (const [cell, structures] of touching) {
      const index = known.get(structures.join()) ?? this.candidates.push(structures) - 1;
      known.set(structures.join(), index);
      this.cells[cell] = BORDER + index;
    }
  }

  private forEachCellNear({ from, to, radius }: Capsule, visit: (cell: number, isInside: boolean) => void): void {
    const span = (a: number, b: number, origin: number, count: number): [number, number] => [
      Math.max(0, Math.floor((Math.min(a, b) - radius - origin) / ZONE_CELL_SIZE)),
      Math.min(count - 1, Math.floor((Math.max(a, b) + radius - origin) / ZONE_CELL_SIZE)),
    ];
    const [firstColumn, lastColumn] = span(from.x, to.x, this.left, this.columns);
    const [firstRow, lastRow] = span(from.y, to.y, this.top, this.rows);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const x = this.left + (column + 0.5) * ZONE_CELL_SIZE;
        const beyond = distanceToSegment(from, to, x, this.top + (row + 0.5) * ZONE_CELL_SIZE) - radius;
        if (beyond <= CELL_REACH) visit(row * this.columns + column, beyond <= -CELL_REACH);
        else column += Math.floor((beyond - CELL_REACH) / ZONE_CELL_SIZE);
      }
    }
  }
}
