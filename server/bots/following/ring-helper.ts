import type { Errand } from '../../../shared/features/companions/state.ts';
import { lodesAround, prospect, type Ring } from '../../../shared/features/cutting/rings.ts';
import { NO_TILE, stepsBetween, type Tile } from '../../../shared/hex/tile.ts';
import type { BotBody } from '../bot-body.ts';
import { RingDigger } from '../skills/ring-digger.ts';

/** A tile of a ring lies within this many steps of ore. */
const RING_STEPS = 2;
/** A tile beside the leader's, or one that only the wider of two rings needs, seems this much further. */
const AVERSION_TILES = 4;

/** Digs the far side of the ring that the leader has begun, and leaves them its last tile. */
export class RingHelper {
  /** The rings that fit all that the leader has dug, the widest first. */
  private rings: Ring[] = [];
  private ringDigger?: RingDigger;
  private leadersTile: Tile = NO_TILE;

  constructor(private readonly bot: BotBody) {}

  /** Digs at the leader's ring. Returns the companion's errand, or undefined if no ring is under way. */
  help(leadersTile: Tile): Extract<Errand, 'farSide' | 'yourCut'> | undefined {
    if (leadersTile !== this.leadersTile) this.guessRings(leadersTile);
    const { terrain } = this.bot.view;
    const [ring] = this.rings;
    const left = ring === undefined ? [] : [...ring.toDig].filter((tile) => !terrain.isOpen(tile));
    if (left.length === 0 || terrain.isOpen(ring.lode) || terrain.loose.has(ring.lode)) return undefined;
    if (left.length === 1) return 'yourCut';
    this.ringDigger ??= new RingDigger(ring, (tile) => this.aversionTo(tile));
    return this.ringDigger.dig(this.bot) ? 'farSide' : undefined;
  }

  private guessRings(tile: Tile): void {
    const { view, stats, budget } = this.bot;
    const fits = (ring: Ring | undefined): ring is Ring => ring?.toDig.has(tile) === true;
    let rings = this.rings.filter(fits);
    const [lode] = rings.length > 0 || tile === NO_TILE ? [] : lodesAround(view.terrain, tile, RING_STEPS);
    if (lode !== undefined) {
      if (!budget.spendOn('prospect')) return;
      const { wide, narrow } = prospect(view, stats, lode);
      rings = [wide, narrow].filter(fits);
    }
    if (rings[0] !== this.rings[0]) this.ringDigger = undefined;
    this.rings = rings;
    this.leadersTile = tile;
  }

  private aversionTo(tile: Tile): number {
    const isDoubtful = this.rings.some(({ toDig }) => !toDig.has(tile));
    return AVERSION_TILES * (Number(isDoubtful) + Math.max(0, 2 - stepsBetween(tile, this.leadersTile)));
  }
}
