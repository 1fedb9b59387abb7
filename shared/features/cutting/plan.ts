// Plans a cut: the cheapest ring of tiles to dig so that some rock comes loose.

import type { Stats } from '../../game/stats.ts';
import { NEIGHBOURS, type Tile } from '../../hex/tile.ts';
import { type Ground, hardness } from '../digging/dig-rules.ts';
import { isRock } from './pieces.ts';

/** What is left to dig for a cut, and what would then come loose. */
export interface CutPlan {
  ring: Tile[];
  piece: Tile[];
}

/** A ring is looked for within this many steps of what it must hold. */
const SEARCH_STEPS = 4;
/** What a tile adds to a ring's cost. Ore costs most, since it pays three times as much if left inside the ring. */
const RING_COSTS = { rock: 2, tree: 2, boulder: 2, chest: 2, seam: 2, fissure: 1, ore: 5 };

/**
 * The cheapest ring round some joined tiles, with open ground as its free edges. Undefined if there is none that this
 * digger can close. It is a minimum cut between those tiles and the far rock, in which each tile carries its own cost.
 */
export function planCut(ground: Ground, stats: Stats, core: readonly Tile[]): CutPlan | undefined {
  const network = surveyRock(ground, stats, core);
  if (network === undefined) return undefined;
  let reached = network.search();
  while (reached.way !== undefined) {
    network.saturate(reached.way);
    reached = network.search();
  }
  const { entered, left } = reached;
  const piece = network.tiles.filter((_, at) => left[at]);
  const ring = network.tiles.filter((_, at) => entered[at] && !left[at]);
  return piece.length <= stats.maxPieceTiles ? { ring, piece } : undefined;
}

/** Undefined if the core cannot be cut: it is not all breakable rock, or it touches a tile that is not. */
function surveyRock(ground: Ground, stats: Stats, core: readonly Tile[]): RockNetwork | undefined {
  const steps = new Map(core.map((tile) => [tile, 0]));
  const anchors = new Set<Tile>();
  for (const [tile, far] of steps) {
    for (const step of NEIGHBOURS) {
      const next = tile + step;
      if (!isRock(ground.terrain, next) || steps.has(next)) continue;
      if (far === SEARCH_STEPS || !hardness(ground, stats, next).ok) anchors.add(tile);
      else steps.set(next, far + 1);
    }
  }
  if (core.some((tile) => anchors.has(tile) || !hardness(ground, stats, tile).ok)) return undefined;
  const tiles = [...steps.keys()];
  const costs = tiles.map((tile, at) =>
    at < core.length ? Infinity : RING_COSTS[ground.terrain.materialAt(tile)?.kind ?? 'rock'],
  );
  return new RockNetwork(tiles, core.length, costs, anchors);
}

interface Reached {
  /** By tile: whether the search reached the tile's entry node, and whether it reached its exit node. */
  entered: boolean[];
  left: boolean[];
  /** The edges of an augmenting path from the core to the far rock, if there is one. */
  way?: number[];
}

/**
 * A flow network in which tile `i` is the edge from node `2i` to node `2i + 1`. Edge `n ^ 1` is the reverse of edge
 * `n`.
 */
class RockNetwork {
  private readonly edgesFrom: number[][];
  private readonly target: number[] = [];
  private readonly capacity: number[] = [];
  private readonly farRock: number;

  constructor(
    readonly tiles: Tile[],
    private readonly coreSize: number,
    costs: number[],
    anchors: ReadonlySet<Tile>,
  ) {
    const indices = new Map(tiles.map((tile, at) => [tile, at]));
    this.farRock = 2 * tiles.length;
    this.edgesFrom = Array.from({ length: this.farRock + 1 }, () => []);
    tiles.forEach((tile, at) => {
      this.addEdge(2 * at, 2 * at + 1, costs[at]);
      if (anchors.has(tile)) this.addEdge(2 * at + 1, this.farRock, Infinity);
      for (const step of NEIGHBOURS) {
        const next = indices.get(tile + step);
        if (next !== undefined) this.addEdge(2 * at + 1, 2 * next, Infinity);
      }
    });
  }

  search(): Reached {
    const cameBy = new Int32Array(this.farRock + 1).fill(-2);
    const pending = Array.from({ length: this.coreSize }, (_, at) => 2 * at);
    for (const node of pending) cameBy[node] = -1;
    for (let node = pending.pop(); node !== undefined && cameBy[this.farRock] === -2; node = pending.pop()) {
      for (const edge of this.edgesFrom[node]) {
        if (this.capacity[edge] === 0 || cameBy[this.target[edge]] !== -2) continue;
        cameBy[this.target[edge]] = edge;
        pending.push(this.target[edge]);
      }
    }
    if (cameBy[this.farRock] === -2) {
      const [entered, left] = [0, 1].map((end) => this.tiles.map((_, at) => cameBy[2 * at + end] !== -2));
      return { entered, left };
    }
    const way: number[] = [];
    for (let edge = cameBy[this.farRock]; edge >= 0; edge = cameBy[this.target[edge ^ 1]]) way.push(edge);
    return { entered: [], left: [], way };
  }

  saturate(way: number[]): void {
    const flow = Math.min(...way.map((edge) => this.capacity[edge]));
    for (const edge of way) {
      this.capacity[edge] -= flow;
      this.capacity[edge ^ 1] += flow;
    }
  }

  private addEdge(from: number, to: number, capacity: number): void {
    this.edgesFrom[from].push(this.target.length);
    this.edgesFrom[to].push(this.target.length + 1);
    this.target.push(to, from);
    this.capacity.push(capacity, 0);
  }
}
