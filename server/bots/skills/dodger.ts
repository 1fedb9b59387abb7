import { type Enemy, Stance } from '../../../shared/features/enemies/state.ts';
import { isWithinWarning, type Warning, warningOf } from '../../../shared/features/enemies/warnings.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { centreOf, type Heading } from '../../../shared/hex/plane.ts';
import { offsetsWithin, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { STILL } from '../../../shared/protocol/input.ts';
import { walk } from '../../../shared/terrain/movement.ts';
import type { BotBody } from '../bot-body.ts';

/** The bot judges a direction by where this many ticks of walking would lead. */
const FORESIGHT_TICKS = 10;
const NOTICE_TILES = 14;
const CROWD_TILES = 6;
const MARGIN = 0.2 * TILE_SIZE;
const GAS_RADIUS = 1.6 * TILE_SIZE;
const GAS_SIGHT = offsetsWithin(3);
/** The eight directions of a keyboard, and standing still. */
const MOVES = [STILL, 0, 8, 16, 24, 32, 40, 48, 56];
/** The bot holds a direction for at least this long. */
const HOLD_TICKS = 3;

interface Hazard {
  warning: Warning;
  landsTick: number;
  endsTick: number;
}

function circleAt(tile: Tile, radius: number): Warning {
  return { shape: 'circle', centre: centreOf(tile), radius, isHarmful: true };
}

/** Keeps out of the warnings on the ground, of burning seams and of gas. */
export class Dodger {
  /** By enemy. A charge or a shot is a danger for a while after its warning. */
  private readonly attacks = new Map<number, Hazard>();
  private readonly windups = new WeakMap<Enemy, { since: number; noticeTick: number }>();
  private gas: Hazard[] = [];
  private held = { move: STILL, untilTick: 0 };

  constructor(private readonly bot: BotBody) {}

  /** Changes the step in the input, if that would lead to harm. */
  dodge(): void {
    const { input, ticks } = this.bot;
    const hazards = this.hazards();
    if (hazards.length === 0) return;
    if (ticks < this.held.untilTick) {
      input.move = this.held.move;
      return;
    }
    let least = this.riskOf(input.move, hazards);
    if (least === 0) return;
    for (const move of MOVES) {
      const risk = this.riskOf(move, hazards);
      if (risk < least) [input.move, least] = [move, risk];
      if (least === 0) break;
    }
    this.held = { move: input.move, untilTick: ticks + HOLD_TICKS };
  }

  private hazards(): Hazard[] {
    const { view } = this.bot;
    if (this.bot.isEvery(this.bot.reactionTicks)) this.noticeGas();
    if (view.enemies.size + this.attacks.size + view.fuses.size === 0) return this.gas;
    this.noticeAttacks();
    const hazards = [...this.gas, ...this.attacks.values()];
    const { seamFuseSeconds, seamBurstTiles } = view.catalog.balance.twists;
    for (const { tile, dueTick } of view.fuses.values()) {
      if (dueTick - view.tick > ticksIn(seamFuseSeconds) - this.bot.reactionTicks) continue;
      hazards.push({ warning: circleAt(tile, seamBurstTiles * TILE_SIZE), landsTick: dueTick, endsTick: dueTick });
    }
    return hazards;
  }

  private noticeGas(): void {
    const { view, here } = this.bot;
    const clouds = GAS_SIGHT.filter((step) => view.fixtures.get(here + step)?.kind === 'gas');
    const landsTick = view.tick + this.bot.reactionTicks;
    this.gas = clouds.map((step) => ({ warning: circleAt(here + step, GAS_RADIUS), landsTick, endsTick: Infinity }));
  }

  private hasNoticed(enemy: Enemy): boolean {
    const { bot } = this;
    const { view } = bot;
    let seen = this.windups.get(enemy);
    if (seen?.since !== enemy.since) {
      const isNearWarning = (other: Enemy): boolean =>
        other !== enemy && other.stance === Stance.windup && bot.tilesTo(other.to) < CROWD_TILES;
      const others = [...view.enemies.values()].filter(isNearWarning).length;
      seen = { since: enemy.since, noticeTick: enemy.since + bot.ticksToNotice(others) };
      this.windups.set(enemy, seen);
    }
    return view.tick >= seen.noticeTick;
  }

  private noticeAttacks(): void {
    const { view } = this.bot;
    for (const [id, { landsTick, endsTick }] of this.attacks) {
      const isBroken = view.tick < landsTick && view.enemies.get(id)?.stance !== Stance.windup;
      if (isBroken || view.tick > endsTick) this.attacks.delete(id);
    }
    for (const enemy of view.enemies.values()) {
      if (enemy.stance !== Stance.windup || !this.hasNoticed(enemy)) continue;
      const tiles = this.bot.tilesTo(enemy.to);
      if (tiles > NOTICE_TILES || this.attacks.get(enemy.id)?.landsTick === enemy.until) continue;
      const warning = warningOf(enemy);
      if (!warning?.isHarmful) continue;
      const flightTicks = warning.shape === 'lanes' ? ticksIn((tiles + 1) / enemy.kind.attackTilesPerSecond) : 0;
      this.attacks.set(enemy.id, { warning, landsTick: enemy.until, endsTick: enemy.until + flightTicks });
    }
  }

  /** The hazards that would hit the bot if it moved this way: as they land, or at the end of its foresight. */
  private riskOf(move: Heading, hazards: Hazard[]): number {
    const { view, stats } = this.bot;
    const at = { x: view.me.x, y: view.me.y };
    let risk = 0;
    for (let ahead = 1; ahead <= FORESIGHT_TICKS; ahead++) {
      if (move !== STILL) walk(view, at, stats, move);
      const tick = view.tick + ahead;
      for (const { warning, landsTick, endsTick } of hazards) {
        const isDue = tick <= Math.max(endsTick, view.tick + 1) && (tick >= landsTick || ahead === FORESIGHT_TICKS);
        if (isDue && isWithinWarning(warning, at, MARGIN)) risk += isWithinWarning(warning, at) ? 3 : 1;
      }
    }
    return risk;
  }
}
