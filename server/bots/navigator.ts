import { hardness, judgeDig } from '../../shared/features/digging/dig-rules.ts';
import { statsOf } from '../../shared/game/stats.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import type { GameView } from '../../shared/game/view.ts';
import { distanceToTile, headingOf } from '../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  NEIGHBOURS,
  NO_TILE,
  stepsBetween,
  TILE_SIZE,
  type Tile,
  tileUnder,
} from '../../shared/hex/tile.ts';
import { type Input, Use } from '../../shared/protocol/input.ts';

/** A search stays within what a client is sent of the world. */
const HORIZON_STEPS = 20;
const MAX_EXPANSIONS = 400;
const STUCK_TICKS = 40;

/** Walks and digs toward a tile, by the quickest way in sight. */
export class Navigator {
  private goal: Tile = NO_TILE;
  /** The next tile last. */
  private path: Tile[] = [];
  private ticksOnStep = 0;

  /** Fills in the input. False when it is there, or can get no nearer. */
  steer(view: GameView, input: Input, goal: Tile): boolean {
    const { me, terrain } = view;
    const here = tileUnder(me.x, me.y);
    if (here === this.path.at(-1)) {
      this.path.pop();
      this.ticksOnStep = 0;
    }
    const isLost = this.path.length === 0 || stepsBetween(here, this.path[this.path.length - 1]) > 2;
    if (goal !== this.goal || isLost || this.ticksOnStep > STUCK_TICKS) {
      this.goal = goal;
      this.path = here === goal ? [] : findPath(view, here, goal);
      this.ticksOnStep = 0;
    }
    const next = this.path.at(-1);
    if (next === undefined) return false;
    const heading = headingOf(centreX(next) - me.x, centreY(next) - me.y);
    const isOpen = terrain.isOpen(next);
    const isDigging = !isOpen && judgeDig(view, me, statsOf(view.catalog, me), next).ok;
    input.facing = heading;
    if (isOpen || distanceToTile(me, next) > 1.6 * TILE_SIZE) input.move = heading;
    if (isDigging) Object.assign(input, { use: Use.swing, target: next });
    else this.ticksOnStep++;
    return true;
  }
}

/** A* over open tiles and rock alike, costed in ticks. For a goal beyond the horizon it gives the best start. */
function findPath(view: GameView, start: Tile, goal: Tile): Tile[] {
  const stats = statsOf(view.catalog, view.me);
  const walkTicks = TICKS_PER_SECOND / stats.tilesPerSecond;
  const costOf = (tile: Tile): number => {
    if (view.terrain.isOpen(tile)) return walkTicks;
    const verdict = hardness(view, stats, tile);
    return verdict.ok ? walkTicks + verdict.ticks : Infinity;
  };
  // Far off, the rest of the way is taken to be rock like that nearby, or tunnels would never be worth a detour.
  const around = NEIGHBOURS.map((step) => costOf(start + 5 * step))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const stepGuess =
    stepsBetween(start, goal) > HORIZON_STEPS ? (around[around.length >> 1] ?? walkTicks) : 1.5 * walkTicks;
  const reached = new Map([[start, { cost: 0, from: NO_TILE }]]);
  const frontier = [{ tile: start, cost: 0, guess: 0 }];
  let nearest = start;
  for (let expansions = 0; frontier.length > 0 && expansions < MAX_EXPANSIONS; expansions++) {
    const best = frontier.reduce((least, node, index) => (node.guess < frontier[least].guess ? index : least), 0);
    const { tile, cost } = frontier[best];
    frontier[best] = frontier[frontier.length - 1];
    frontier.pop();
    if (stepsBetween(tile, goal) < stepsBetween(nearest, goal)) nearest = tile;
    if (tile === goal || (tile === nearest && stepsBetween(tile, start) >= HORIZON_STEPS)) break;
    for (const step of NEIGHBOURS) {
      const next = tile + step;
      const total = cost + costOf(next);
      if (total >= (reached.get(next)?.cost ?? Infinity) || stepsBetween(next, start) > HORIZON_STEPS) continue;
      reached.set(next, { cost: total, from: tile });
      frontier.push({ tile: next, cost: total, guess: total + stepsBetween(next, goal) * stepGuess });
    }
  }
  const path: Tile[] = [];
  for (let tile = nearest; tile !== start; tile = reached.get(tile)?.from ?? start) path.push(tile);
  return path;
}
