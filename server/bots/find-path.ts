import { hardness } from '../../shared/features/digging/dig-rules.ts';
import { statsOf } from '../../shared/game/stats.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import type { GameView } from '../../shared/game/view.ts';
import { centreOf, distanceToTile, lerp } from '../../shared/hex/plane.ts';
import { NEIGHBOURS, stepsBetween, TILE_SIZE, type Tile } from '../../shared/hex/tile.ts';
import { OPEN } from '../../shared/worldgen/generator.ts';

/** A search stays within what the screen shows. */
const HORIZON_STEPS = 16;
/**
 * The estimate assumes that this share of the remaining way is rock. With less, a search floods; with more, it ignores
 * tunnels.
 */
const ROCK_SHARE = 0.75;
/** A factor on the cost of digging through ore, for a bot that would rather cut it loose. */
const ORE_RELUCTANCE = 3;
/** A factor on the cost of digging through rock, for a bot that wants the fewest steps. */
const STRAIGHT_SHARE = 0.05;

export interface PathOptions {
  /** Rock that must stay. */
  spared?: ReadonlySet<Tile>;
  sparesOre?: boolean;
  /** No ore and no chest is dug. */
  leavesFinds?: boolean;
  /** The fewest steps, however much rock is in the way, so that a flame carries to the end. */
  isStraight?: boolean;
}

interface Node {
  tile: Tile;
  cost: number;
  guess: number;
  from?: Node;
}

/** The ticks that entering a tile takes. */
function costsFor(view: GameView, { spared, sparesOre, leavesFinds, isStraight }: PathOptions, walkTicks: number) {
  const { terrain } = view;
  const stats = statsOf(view.catalog, view.me);
  const byMaterial: number[] = [];
  return (tile: Tile): number => {
    const material = terrain.indexAt(tile);
    if (material === OPEN) return walkTicks;
    if (spared?.has(tile)) return Infinity;
    if (terrain.loose.has(tile)) return 2 * walkTicks;
    const key = 2 * material + Number(terrain.generator.bandAt(tile).byHand);
    if (byMaterial[key] === undefined) {
      const verdict = hardness(view, stats, tile);
      const reluctance = verdict.ok && sparesOre && verdict.material.kind === 'ore' ? ORE_RELUCTANCE : 1;
      const isLeft = verdict.ok && leavesFinds && ['ore', 'chest'].includes(verdict.material.kind);
      byMaterial[key] =
        verdict.ok && !isLeft ? walkTicks + verdict.ticks * (isStraight ? STRAIGHT_SHARE : reluctance) : Infinity;
    }
    return byMaterial[key];
  };
}

/** Keeps the frontier sorted, with the most promising node last. */
function enqueue(frontier: Node[], node: Node): void {
  let at = frontier.length;
  for (; at > 0 && frontier[at - 1].guess < node.guess; at--) frontier[at] = frontier[at - 1];
  frontier[at] = node;
}

/** A* over open tiles and rock alike, with the next tile last. For a goal beyond the horizon it gives the best start. */
export function findPath(
  view: GameView,
  start: Tile,
  goal: Tile,
  pathOptions: PathOptions,
  maxExpansions: number,
): Tile[] {
  const walkTicks = TICKS_PER_SECOND / statsOf(view.catalog, view.me).tilesPerSecond;
  const costOf = costsFor(view, pathOptions, walkTicks);
  const rocks = NEIGHBOURS.flatMap((step) => [costOf(start + 4 * step), costOf(start + 11 * step)])
    .filter((cost) => cost > walkTicks && cost < Infinity)
    .sort((a, b) => a - b);
  const ticksPerUnit = lerp(walkTicks, rocks[rocks.length >> 1] ?? walkTicks, ROCK_SHARE) / TILE_SIZE;
  const end = centreOf(goal);
  let nearest: Node = { tile: start, cost: 0, guess: distanceToTile(end, start) * ticksPerUnit };
  const reached = new Map([[start, nearest]]);
  const frontier = [nearest];
  for (let expansions = 0; expansions < maxExpansions; ) {
    const node = frontier.pop();
    if (node === undefined) break;
    if (reached.get(node.tile) !== node) continue;
    expansions++;
    if (node.guess - node.cost < nearest.guess - nearest.cost) nearest = node;
    const isAtHorizon = stepsBetween(node.tile, start) >= HORIZON_STEPS;
    if (node.tile === goal || (isAtHorizon && node === nearest)) break;
    for (let side = 0; side < 6 && !isAtHorizon; side++) {
      const tile = node.tile + NEIGHBOURS[side];
      const known = reached.get(tile)?.cost ?? Infinity;
      const cost = known <= node.cost + walkTicks ? Infinity : node.cost + costOf(tile);
      if (cost >= known) continue;
      const next = { tile, cost, guess: cost + distanceToTile(end, tile) * ticksPerUnit, from: node };
      reached.set(tile, next);
      enqueue(frontier, next);
    }
  }
  const path: Tile[] = [];
  for (let node = nearest; node.from !== undefined; node = node.from) path.push(node.tile);
  return path;
}
