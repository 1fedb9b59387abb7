import type { Errand } from '../../../shared/features/companions/state.ts';
import { hardness } from '../../../shared/features/digging/dig-rules.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { Skills } from '../role.ts';
import { RingDigger, ringAt } from '../skills/ring-digger.ts';
import { isPartOfTheLesson } from './spoiling-cuts.ts';

/** A companion takes no ping from further off than this, since it would have to find the way by itself. */
export const MAX_PING_TILES = 30;
const ORDER_TICKS = ticksIn(40);
const PLANNING_TILES = 6;
/** A guard leaves its post by this much for an enemy. */
const POST_TILES = 5;

/** What a ping asks for: to cut a lode loose, to dig to other rock, or to guard open ground. */
export class PingTask {
  readonly errand: Extract<Errand, 'dig' | 'guard'>;
  /** Whether the task could not be carried out. */
  hasFailed: boolean;
  private readonly untilTick: number;
  /** Null where there is no ring to dig. */
  private ring?: RingDigger | null;

  constructor(
    private readonly skills: Skills,
    private readonly tile: Tile,
  ) {
    const { bot } = skills;
    const { view, stats } = bot;
    this.errand = view.terrain.isOpen(tile) ? 'guard' : 'dig';
    this.untilTick = bot.ticks + ORDER_TICKS;
    const isDiggable = hardness(view, stats, tile).ok && !isPartOfTheLesson(view.terrain, tile);
    this.hasFailed = bot.tilesTo(tile) > MAX_PING_TILES || (this.errand === 'dig' && !isDiggable);
  }

  /** Works on the task for one tick. False once it is over. */
  carryOut(): boolean {
    const { bot, fighter } = this.skills;
    const { tile } = this;
    if (this.hasFailed) return false;
    if (bot.ticks > this.untilTick) {
      this.hasFailed = this.errand === 'dig' || bot.tilesTo(tile) > POST_TILES;
      return false;
    }
    if (this.errand === 'dig') return this.dig();
    if (!(bot.tilesTo(tile) < POST_TILES && fighter.engage()) && bot.here !== tile) bot.walkTo(tile);
    return true;
  }

  private dig(): boolean {
    const { bot } = this.skills;
    const { tile } = this;
    if (!hardness(bot.view, bot.stats, tile).ok) return false;
    if (this.ring === undefined && bot.tilesTo(tile) < PLANNING_TILES) {
      if (!bot.budget.spendOn('prospect')) return true;
      const ring = ringAt(bot, tile);
      this.ring = ring === undefined ? null : new RingDigger(ring);
    }
    if (!this.ring?.dig(bot)) bot.walkTo(tile, { sparesOre: true });
    return true;
  }
}
