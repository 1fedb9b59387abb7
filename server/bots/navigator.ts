import { judgeDig } from '../../shared/features/digging/dig-rules.ts';
import { statsOf } from '../../shared/game/stats.ts';
import type { GameView } from '../../shared/game/view.ts';
import { headingOf } from '../../shared/hex/plane.ts';
import { centreX, centreY, NO_TILE, stepsBetween, type Tile, tileUnder } from '../../shared/hex/tile.ts';
import { type Input, Use } from '../../shared/protocol/input.ts';
import { Budget } from './budget.ts';
import { findPath, type PathOptions } from './find-path.ts';

const STUCK_TICKS = 40;

/** Walks and digs toward a tile, by the quickest way in sight. */
export class Navigator {
  private goal: Tile = NO_TILE;
  /** The planned path, with the next tile last. */
  private path: Tile[] = [];
  private ticksOnStep = 0;

  constructor(private readonly budget = new Budget(Infinity)) {}

  /** Fills in the input. False when the bot is there, or can get no nearer. */
  steer(view: GameView, input: Input, goal: Tile, pathOptions: PathOptions = {}): boolean {
    const { me, terrain } = view;
    const here = tileUnder(me.x, me.y);
    if (here === this.path.at(-1)) {
      this.path.pop();
      this.ticksOnStep = 0;
    }
    const isLost = this.path.length === 0 || stepsBetween(here, this.path[this.path.length - 1]) > 1;
    if (goal !== this.goal || isLost || this.ticksOnStep > STUCK_TICKS) {
      const tiles = here === goal ? 0 : this.budget.spendOnSearch();
      // Wait for the next tick's budget.
      if (tiles === undefined) return true;
      this.goal = goal;
      this.path = here === goal ? [] : findPath(view, here, goal, pathOptions, tiles);
      this.ticksOnStep = 0;
    }
    const next = this.path.at(-1);
    if (next === undefined) return false;
    input.facing = headingOf(centreX(next) - me.x, centreY(next) - me.y);
    const isOpen = terrain.isOpen(next);
    if (isOpen) input.move = input.facing;
    // Like a player who holds the button down, it starts on the next tile while it steps into the last.
    const rock = isOpen ? (this.path.at(-2) ?? next) : next;
    if (!terrain.isOpen(rock) && judgeDig(view, me, statsOf(view.catalog, me), rock).ok) {
      input.use = Use.swing;
      input.target = rock;
    } else this.ticksOnStep++;
    return true;
  }
}
