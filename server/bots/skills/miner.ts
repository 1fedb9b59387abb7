import { lodeOf } from '../../../shared/features/cutting/pieces.ts';
import { hardness } from '../../../shared/features/digging/dig-rules.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { isSurface, NO_TILE, offsetsWithin, stepsBetween, type Tile } from '../../../shared/hex/tile.ts';
import type { BotBody } from '../bot-body.ts';
import { RingDigger, ringAt } from './ring-digger.ts';

/** Ore outside a lode does not glint, and shows only this near. */
const LOOSE_ORE_STEPS = 6;
/** Daylight shows trees and boulders this far. */
const DAY_STEPS = 16;
/** A lone tile of ore, or a lode that a crewmate is at, seems this much further. */
const LONE_STEPS = 8;
const TAKEN_STEPS = 10;
/** The bot plans a ring from this near, where it sees the whole group. */
const PLANNING_STEPS = 6;
const PATIENCE_TICKS = ticksIn(60);
const LOOK_TICKS = 20;

/** What a miner is after. */
export interface MiningTarget {
  items: readonly string[];
  /** Limits where the bot looks. */
  where?(tile: Tile): boolean;
  /** Whether a single tile of ore is worth going to. */
  takesScraps: boolean;
}

interface Job {
  tile: Tile;
  untilTick: number;
  /** Null when the bot digs the ore out tile by tile. */
  ring?: RingDigger | null;
}

/** Takes the ore and the finds that it sees. */
export class Miner {
  private job?: Job;
  private readonly abandoned = new Set<Tile>();
  private lookAt = 0;

  constructor(private readonly bot: BotBody) {}

  /** False if the bot sees nothing that it wants. */
  mine(wanted: MiningTarget): boolean {
    const { bot } = this;
    if (this.job !== undefined && !this.work(this.job)) {
      this.job = undefined;
      this.lookAt = 0;
    }
    if (this.job !== undefined || bot.ticks < this.lookAt) return this.job !== undefined;
    this.lookAt = bot.ticks + LOOK_TICKS;
    const tile = this.spot(wanted);
    if (tile !== NO_TILE) this.job = { tile, untilTick: bot.ticks + PATIENCE_TICKS };
    return tile !== NO_TILE;
  }

  private work(job: Job): boolean {
    const { bot } = this;
    const { view, stats, here, habits } = bot;
    const steps = stepsBetween(here, job.tile);
    const verdict = hardness(view, stats, job.tile);
    if (!verdict.ok || steps > 2 * DAY_STEPS) return false;
    if (job.ring === undefined && steps <= Math.min(PLANNING_STEPS, stats.sightTiles - 2)) {
      const plan = habits.plansCuts ? ringAt(bot, job.tile) : undefined;
      job.ring = plan === undefined ? null : new RingDigger(plan);
    }
    if (job.ring && !job.ring.dig(bot)) job.ring = null;
    if (bot.ticks < job.untilTick && (job.ring || bot.walkTo(job.tile))) return true;
    this.abandoned.add(job.tile);
    return false;
  }

  private spot({ items, where, takesScraps }: MiningTarget): Tile {
    const { view, stats, here, habits } = this.bot;
    const { terrain } = view;
    const isWanted = terrain.materials.map(
      (material) => material?.kind === 'chest' || items.includes(material?.item ?? ''),
    );
    let [best, least] = [NO_TILE, Infinity];
    for (const offset of offsetsWithin(isSurface(here) ? DAY_STEPS : stats.sightTiles)) {
      const tile = here + offset;
      if (!isWanted[terrain.indexAt(tile)]) continue;
      const steps = stepsBetween(here, tile);
      if (steps >= least) break;
      const glints = terrain.materialAt(tile)?.kind === 'chest' || lodeOf(terrain, tile) !== NO_TILE;
      const sight = isSurface(tile) ? DAY_STEPS : Math.min(stats.sightTiles, glints ? Infinity : LOOSE_ORE_STEPS);
      if (steps > sight || !(glints || takesScraps) || this.abandoned.has(tile) || where?.(tile) === false) continue;
      const isTaken = habits.keepsNear && !this.bot.isNearestTo(tile, this.bot.people);
      const score = steps + (glints || isSurface(tile) ? 0 : LONE_STEPS) + (isTaken ? TAKEN_STEPS : 0);
      if (score < least && hardness(view, stats, tile).ok) [best, least] = [tile, score];
    }
    return best;
  }
}
