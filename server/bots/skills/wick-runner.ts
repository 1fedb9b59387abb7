import { guardianOf, hasEmber, KINDLE_RANGE } from '../../../shared/features/lanterns/terms.ts';
import { havenTile } from '../../../shared/features/travel/havens.ts';
import { flameAt, LIGHT_STEPS } from '../../../shared/features/wick/light.ts';
import type { Cost } from '../../../shared/game/costs.ts';
import type { Goal } from '../../../shared/game/goal.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { centreOf, distance, distanceToSegment } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NO_TILE, stepsBetween, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { Hub } from '../../../shared/worldgen/level.ts';
import type { BotBody } from '../bot-body.ts';
import { build } from './building.ts';
import type { ExcavatorDriver } from './excavator-driver.ts';
import type { Miner } from './miner.ts';
import { BREAK_TILES, type WickMender } from './wick-mender.ts';

type LanternGoal = Extract<Goal, { type: 'lantern' }>;

/** The bot cuts the lodes that lie this near to its straight way to the lantern. */
const ROADSIDE = 10 * TILE_SIZE;
/** The bot waits this long at a lantern for the rest of the crew. */
const MUSTER_TICKS = ticksIn(25);
/** With the wick ending short of the lantern for this long, it starts again from the flame. */
const FAILURE_TICKS = ticksIn(5);
/** The torches' worth of fuel that the bot brings to a guardian, whose fight needs light. */
const GUARDIAN_TORCHES = 25;
/** By hand, the bot sets torches this close, so that the chain holds round corners. */
const BY_HAND_STEPS = 4;

/** Carries the flame from a haven to the next lantern, cuts what lies by the way, and kindles it. */
export class WickRunner {
  private hub = -1;
  private hasStarted = false;
  private failures = 0;
  private failingTicks = 0;
  private waitedTicks = 0;
  private lastLink: Tile = NO_TILE;

  constructor(
    private readonly bot: BotBody,
    private readonly miner: Miner,
    private readonly driver: ExcavatorDriver,
    private readonly mender: WickMender,
  ) {}

  /** The lantern's fuel, with that of the torches on the rest of the way. */
  suppliesFor({ hub, from, cost }: LanternGoal): Cost {
    const { view, here } = this.bot;
    const start = this.hasStarted && hub === this.hub ? here : havenTile(view, from);
    const steps = stepsBetween(start, view.terrain.generator.level.hubs[hub].tile);
    const torches = Math.ceil(steps / LIGHT_STEPS) + 1 + (guardianOf(view, hub) === undefined ? 0 : GUARDIAN_TORCHES);
    const supplies = { ...cost };
    for (const [item, count] of Object.entries(view.catalog.balance.wick.fuel))
      supplies[item] = (supplies[item] ?? 0) + count * torches;
    return supplies;
  }

  run({ hub, from }: LanternGoal, items: readonly string[]): void {
    const { bot } = this;
    const { view } = bot;
    const cavern = view.terrain.generator.level.hubs[hub];
    if (hub !== this.hub) {
      this.hub = hub;
      this.failures = 0;
      this.startAgain();
      this.hasStarted = distance(view.me, cavern) < 2 * cavern.r;
    }
    if (hasEmber(view, hub)) {
      if (distance(view.me, cavern) < 0.7 * KINDLE_RANGE) this.kindle(hub, cavern);
      else bot.goTo(cavern.tile);
      return;
    }
    const start = centreOf(havenTile(view, from));
    if (distanceToSegment(start, cavern, view.me.x, view.me.y) > 4 * ROADSIDE) this.hasStarted = false;
    this.hasStarted ||= bot.goToHaven(from);
    if (!this.hasStarted) {
      this.mender.giveUp();
      return;
    }
    const isAtLantern = distance(view.me, cavern) < 0.7 * KINDLE_RANGE && view.terrain.isOpen(cavern.tile);
    const needsLight = this.mender.isInTheDark && (bot.habits.tendsWick || isAtLantern);
    if (needsLight) this.mender.lookForBreak(BREAK_TILES);
    if (this.mender.mend()) {
      this.failingTicks = 0;
      return;
    }
    const where = (tile: Tile): boolean => distanceToSegment(start, cavern, centreX(tile), centreY(tile)) < ROADSIDE;
    if (this.failures + this.failingTicks === 0 && this.miner.mine({ items, where, takesScraps: false })) return;
    if (needsLight && !isAtLantern) this.noteFailure();
    if (isAtLantern) this.kindle(hub, cavern);
    else if (this.failures > 1) this.layByHand(cavern.tile);
    else if (!this.driver.launchToward(cavern.tile)) bot.walkTo(cavern.tile);
  }

  private kindle(hub: number, cavern: Hub): void {
    const { habits } = this.bot;
    const isMustered = this.bot.people.every((mate) => distance(mate, cavern) < 2 * cavern.r);
    if (habits.keepsNear && !isMustered && this.waitedTicks++ < MUSTER_TICKS) return;
    this.bot.act({ type: 'kindle', hub });
    this.noteFailure();
  }

  /** Call when the stand has begun. */
  rest(): void {
    this.failingTicks = 0;
    this.waitedTicks = 0;
  }

  private noteFailure(): void {
    if (++this.failingTicks < FAILURE_TICKS) return;
    this.failures++;
    this.startAgain();
  }

  private startAgain(): void {
    this.hasStarted = false;
    this.rest();
  }

  /** Lays a straight wick torch by torch. Beside a winding wick that fell short the way is lit, so none would be set by itself. */
  private layByHand(lantern: Tile): void {
    const { bot } = this;
    const { view, here } = bot;
    if (view.fixtures.get(here)?.kind === 'torch' || flameAt(view, here) !== undefined) this.lastLink = here;
    const needsTorch = stepsBetween(here, this.lastLink) >= BY_HAND_STEPS && !view.fixtures.has(here);
    if (!needsTorch || !build(bot, view.catalog.balance.wick.torch, here)) bot.walkTo(lantern, { isStraight: true });
  }
}
