import { isInReach } from '../../../shared/features/digging/dig-rules.ts';
import { isBurning } from '../../../shared/features/wick/light.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { NO_TILE, offsetsWithin, type Tile } from '../../../shared/hex/tile.ts';
import type { BotBody } from '../bot-body.ts';
import { build, buildWall } from './building.ts';

/** A new torch takes a moment to show, so the bot counts itself in the dark only after this long. */
const DARK_TICKS = 20;
/** The bot goes back this far for a break in a wick that it needs. */
export const BREAK_TILES = 30;
/** An enemy may be standing where the wall should go. */
const REPLACING_TICKS = ticksIn(2);
const TORCH_SIGHT = offsetsWithin(16);

/** Finds its way back to the light, and relights the torches that were snuffed. */
export class WickMender {
  /** The snuffed torch that the bot has set out to relight. */
  private broken: Tile = NO_TILE;
  private replacingTicks = 0;
  private flame: Tile = NO_TILE;

  constructor(private readonly bot: BotBody) {}

  get isInTheDark(): boolean {
    return this.bot.darkTicks >= DARK_TICKS;
  }

  /** Sets out for the nearest break within so many tiles for which `isOwn` holds. */
  lookForBreak(withinTiles: number, isOwn = (_: Tile): boolean => true): void {
    let least = withinTiles;
    for (const tile of this.broken === NO_TILE ? this.bot.view.status.breaks : []) {
      const tiles = this.bot.tilesTo(tile);
      if (tiles < least && isOwn(tile)) [this.broken, least] = [tile, tiles];
    }
  }

  /** Walks to the chosen snuffed torch, which a touch relights. False if there is none. */
  mend(): boolean {
    const { bot, broken } = this;
    if (broken === NO_TILE) return false;
    if (this.replaceWithSconce()) return true;
    const isBroken = bot.view.status.breaks.includes(broken);
    if (isBroken && bot.tilesTo(broken) < 2 * BREAK_TILES && bot.walkTo(broken)) return true;
    this.giveUp();
    return false;
  }

  giveUp(): void {
    this.broken = NO_TILE;
    this.replacingTicks = 0;
  }

  /** No snuffer puts out a wall that carries the flame, so the wick will not break there again. */
  private replaceWithSconce(): boolean {
    const { bot, broken } = this;
    const { view, stats, habits } = bot;
    if (stats.wallSconce < 1 || !habits.usesWalls || !isInReach(stats, view.me, broken)) return false;
    if (this.replacingTicks++ > REPLACING_TICKS) return false;
    const fixture = view.fixtures.get(broken);
    if (fixture === undefined) return buildWall(bot, broken) || build(bot, view.catalog.balance.wick.torch, broken);
    if (fixture.kind === 'torch') bot.act({ type: 'remove', tile: broken });
    return fixture.kind === 'torch';
  }

  /** Walks to the nearest burning torch on the screen. False if there is none. */
  returnToFlame(): boolean {
    const { bot } = this;
    if (bot.isEvery(TICKS_PER_SECOND)) {
      const offset = TORCH_SIGHT.find((step) => isBurning(bot.view.fixtures.get(bot.here + step)));
      this.flame = offset === undefined ? NO_TILE : bot.here + offset;
    }
    return this.flame !== NO_TILE && bot.walkTo(this.flame);
  }
}
