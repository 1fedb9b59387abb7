import { peopleIn } from '../../shared/features/companions/state.ts';
import { CAMP_HAVEN, type Haven, havenAt, havenTile, nearestHaven } from '../../shared/features/travel/havens.ts';
import { isLit } from '../../shared/features/wick/light.ts';
import { type Cost, countIn, pursesOf, shortfall } from '../../shared/game/costs.ts';
import type { Crewmate } from '../../shared/game/player.ts';
import { type Stats, statsOf } from '../../shared/game/stats.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../shared/game/time.ts';
import type { GameView } from '../../shared/game/view.ts';
import { centreOf, distanceToTile, HEADINGS } from '../../shared/hex/plane.ts';
import { NO_TILE, offsetsWithin, TILE_SIZE, type Tile, tileUnder } from '../../shared/hex/tile.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import { type Input, Use } from '../../shared/protocol/input.ts';
import type { Random } from '../../shared/worldgen/random.ts';
import type { Controls } from './behaviour.ts';
import { Budget } from './budget.ts';
import type { PathOptions } from './find-path.ts';
import type { Habits } from './habits.ts';
import { Navigator } from './navigator.ts';

/** Time for an action's result to come back before it is asked for again. */
const ACTION_PAUSE_TICKS = 10;
/** A second recall would end the first. */
const RECALL_PAUSE_TICKS = 60;
/** A recall takes about as long as a walk of this far. */
const RECALL_DISTANCE = 30 * TILE_SIZE;
const TRAVEL_DISTANCE = 10 * TILE_SIZE;
const ESCAPE_TICKS = 80;
const ESCAPES = offsetsWithin(9).slice(-54);
const LOOK_TICKS = 10;

/** One bot's view, input and movement, which all its skills share. */
export class BotBody {
  view!: GameView;
  input!: Input;
  stats!: Stats;
  here: Tile = NO_TILE;
  /** The bot's own count of ticks, since a replica's tick comes in jumps. */
  ticks = 0;
  /** For how long the bot has been out of the wick's light. A charm's glow carries no flame, and does not count. */
  darkTicks = 0;
  private controls!: Controls;
  readonly budget: Budget;
  private readonly navigator: Navigator;
  private readonly mayActAt = new Map<Action['type'], number>();
  private readonly pathOptions: PathOptions;
  /** Offsets this bot's periodic work, so that a crew does not all act in the same tick. */
  private readonly phase: number;
  private aimOffset = 0;
  private escape = { tile: NO_TILE, untilTick: 0 };

  constructor(
    readonly habits: Habits,
    readonly random: Random,
  ) {
    this.budget = new Budget(habits.workPerTick);
    this.navigator = new Navigator(this.budget);
    this.pathOptions = { sparesOre: habits.plansCuts, leavesFinds: habits.leavesFinds };
    this.phase = random.between(0, TICKS_PER_SECOND);
  }

  /** Call first in each tick. */
  look(view: GameView, controls: Controls): void {
    this.view = view;
    this.controls = controls;
    this.input = controls.input;
    this.stats = statsOf(view.catalog, view.me);
    this.here = tileUnder(view.me.x, view.me.y);
    this.ticks++;
    this.budget.renew();
    if (!this.isEvery(LOOK_TICKS)) return;
    const isOnTheWick = view.me.light === 'lit' && (this.stats.glowTiles === 0 || isLit(view, this.here));
    this.darkTicks = isOnTheWick ? 0 : this.darkTicks + LOOK_TICKS;
  }

  get reactionTicks(): number {
    return ticksIn(this.habits.reactionSeconds);
  }

  /** How long the bot takes to answer one warning, or Infinity if it overlooks it. `others` are the warnings beside it. */
  ticksToNotice(others: number): number {
    const { reactionSeconds, reactionShares, overlooks } = this.habits;
    if (overlooks > 0 && this.random.next() < overlooks * (1 + others / 4)) return Infinity;
    const [least, most] = reactionShares;
    const luck = least === most ? 0 : this.luck();
    return ticksIn(reactionSeconds * (1 + luck * (luck < 0 ? 1 - least : most - 1)));
  }

  /** Adds a person's error to the aim. Call it last in each tick. */
  misaim(): void {
    const { habits, input } = this;
    if (habits.aimError === 0) return;
    if (this.isEvery(this.reactionTicks)) this.aimOffset = Math.round(this.luck() * habits.aimError * HEADINGS);
    if (input.use !== Use.none) input.facing = (input.facing + this.aimOffset + HEADINGS) % HEADINGS;
  }

  /** A random number from -1 to 1, most often near zero. */
  private luck(): number {
    return this.random.next() - this.random.next();
  }

  /** True in the bot's first tick, and then once every `ticks`. */
  isEvery(ticks: number): boolean {
    return this.ticks === 1 || (this.ticks + this.phase) % ticks === 0;
  }

  act(action: Action): void {
    if (this.ticks < (this.mayActAt.get(action.type) ?? 0)) return;
    this.mayActAt.set(action.type, this.ticks + (action.type === 'recall' ? RECALL_PAUSE_TICKS : ACTION_PAUSE_TICKS));
    this.controls.act(action);
  }

  canPay(cost: Cost): boolean {
    return shortfall(cost, pursesOf(this.view, this.view.me)) === undefined;
  }

  /** How many of an item the bag and the stash hold together. */
  stockOf(item: string): number {
    return countIn([this.view.me.bag, this.view.stash], item);
  }

  tilesTo(tile: Tile): number {
    return distanceToTile(this.view.me, tile) / TILE_SIZE;
  }

  /** Whether no crewmate who stands is nearer to a tile, so that a job there is this bot's. */
  isNearestTo(tile: Tile, among: Iterable<Crewmate> = this.view.crew.values()): boolean {
    const { me } = this.view;
    const own = distanceToTile(me, tile);
    for (const mate of among) {
      const its = distanceToTile(mate, tile);
      if (mate.id !== me.id && mate.hp > 0 && (its < own || (its === own && mate.id < me.id))) return false;
    }
    return true;
  }

  /** The crew without its companions, which look for no ore, build nothing and lay no wick. */
  get people(): Crewmate[] {
    return peopleIn(this.view.crew);
  }

  /** Walks and digs toward a tile. False if the bot is stuck, and then it steps aside to try again. */
  walkTo(tile: Tile, pathOptions = this.pathOptions): boolean {
    const { view, input, navigator } = this;
    if (this.ticks < this.escape.untilTick && navigator.steer(view, input, this.escape.tile)) return true;
    if (navigator.steer(view, input, tile, pathOptions) || this.here === tile) return true;
    const aside = ESCAPES[this.random.between(0, ESCAPES.length - 1)];
    this.escape = { tile: this.here + aside, untilTick: this.ticks + ESCAPE_TICKS };
    return false;
  }

  /** Travels by way of a haven, if that is a short cut. False if the bot should walk. */
  travelToward(tile: Tile): boolean {
    const { view } = this;
    const direct = distanceToTile(view.me, tile);
    if (direct < RECALL_DISTANCE) return false;
    const at = havenAt(view, view.me);
    const haven = nearestHaven(view, centreOf(tile));
    const onward = distanceToTile(centreOf(havenTile(view, haven)), tile);
    if (at === haven || onward + (at === undefined ? RECALL_DISTANCE : TRAVEL_DISTANCE) >= direct) return false;
    this.goToHaven(haven);
    return true;
  }

  goTo(tile: Tile): void {
    if (!this.travelToward(tile)) this.walkTo(tile);
  }

  /** Goes to the given haven, or else to any. True once the bot is there. */
  goToHaven(haven?: Haven): boolean {
    const { view } = this;
    const at = havenAt(view, view.me);
    if (at === undefined) {
      const nearest = havenTile(view, nearestHaven(view, view.me));
      if (distanceToTile(view.me, nearest) < RECALL_DISTANCE) this.walkTo(nearest);
      else if (view.me.recallTicks === 0) this.act({ type: 'recall' });
      return false;
    }
    if (haven === undefined || haven === at) return true;
    this.act({ type: 'travel', to: haven === CAMP_HAVEN ? 'camp' : haven });
    return false;
  }
}
