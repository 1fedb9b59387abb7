import type { Ring } from '../../../shared/features/cutting/rings.ts';
import { ringRoundHeap } from '../../../shared/features/lanterns/heaps.ts';
import type { Stand } from '../../../shared/features/lanterns/state.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { BotBody } from '../bot-body.ts';
import { RingDigger } from './ring-digger.ts';

/** Below this much flame, a bot cuts even when that leaves nobody to fight. */
const LOW_FLAME = 0.6;
/** A bot that does not plan its cuts thinks of the flame only below this. */
const FAILING_FLAME = 0.3;

/** Cuts the heaps that fall into a kindled cavern, when the flame has room for what they give. */
export class FlameFeeder {
  private job?: { heap: Tile; ring: RingDigger };

  constructor(private readonly bot: BotBody) {}

  /** False if the bot has no heap to cut. `isPressed` is whether it has an enemy to fight. */
  feed(stand: Stand, isPressed: boolean): boolean {
    const { bot } = this;
    const { view } = bot;
    const isLying = (heap: Tile): boolean => stand.heaps.includes(heap) && !view.terrain.loose.has(heap);
    if (this.job !== undefined && !isLying(this.job.heap)) this.job = undefined;
    if (bot.isEvery(this.job === undefined ? bot.reactionTicks : 2 * TICKS_PER_SECOND)) {
      const ring = this.job
        ? this.ringRound(this.job.heap)
        : this.choose(stand, stand.heaps.filter(isLying), isPressed);
      this.job = ring && { heap: ring.lode, ring: new RingDigger(ring) };
    }
    return this.job?.ring.dig(bot) ?? false;
  }

  private ringRound(heap: Tile): Ring | undefined {
    const { view, stats, budget } = this.bot;
    return budget.spendOn('ring') ? ringRoundHeap(view, stats, heap) : undefined;
  }

  /** The ring round the nearest heap that is this bot's job, among as many as the flame has room for. */
  private choose({ scene, flame, heaps: all }: Stand, heaps: Tile[], isPressed: boolean): Ring | undefined {
    const { bot } = this;
    const { view, habits } = bot;
    const room =
      scene === 'rockfall'
        ? heaps.length
        : Math.floor((1 - flame) / view.catalog.balance.stands.heapFeed + 0.3) - (all.length - heaps.length);
    const isWorthIt = habits.plansCuts ? !isPressed || view.crew.size > 1 || flame < LOW_FLAME : flame < FAILING_FLAME;
    if (scene === 'stand' && !isWorthIt) return undefined;
    const gapTo = (heap: Tile): number =>
      Math.min(...[...view.crew.values()].map((mate) => (mate.hp > 0 ? distanceToTile(mate, heap) : Infinity)));
    const wanted = heaps.toSorted((a, b) => gapTo(a) - gapTo(b)).slice(0, Math.max(0, room));
    const own = wanted.filter((heap) => bot.isNearestTo(heap));
    for (const heap of scene === 'rockfall' ? new Set([...own, ...wanted]) : own) {
      const ring = this.ringRound(heap);
      if (ring !== undefined) return ring;
    }
    return undefined;
  }
}
