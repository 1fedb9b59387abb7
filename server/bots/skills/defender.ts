import { ringRound } from '../../../shared/features/cutting/rings.ts';
import { isInReach } from '../../../shared/features/digging/dig-rules.ts';
import type { Enemy } from '../../../shared/features/enemies/state.ts';
import type { Stand } from '../../../shared/features/lanterns/state.ts';
import { guardianOf } from '../../../shared/features/lanterns/terms.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { distance, distanceToTile } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, NO_TILE, TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Hub } from '../../../shared/worldgen/level.ts';
import type { BotBody } from '../bot-body.ts';
import { buildWall } from './building.ts';
import type { Fighter } from './fighter.ts';
import { FlameFeeder } from './flame-feeder.ts';
import { RingDigger } from './ring-digger.ts';
import { BREAK_TILES, type WickMender } from './wick-mender.ts';

/** Below this much flame, nothing draws the bot from the lantern's attackers. */
const LOW_FLAME = 0.4;
const STRAGGLER_TILES = 30;

/** Holds a stand: guards the lantern, walls it in, and does what makes its guardian vulnerable. */
export class Defender {
  private readonly feeder: FlameFeeder;
  private lair = { tile: NO_TILE, ring: undefined as RingDigger | undefined };

  constructor(
    private readonly bot: BotBody,
    private readonly fighter: Fighter,
    private readonly mender: WickMender,
  ) {
    this.feeder = new FlameFeeder(bot);
  }

  hold(hub: number, stand: Stand): void {
    const { bot, fighter } = this;
    const { view } = bot;
    const cavern = view.terrain.generator.level.hubs[hub];
    const guardian = guardianOf(view, hub);
    const hurtBy = [...view.enemies.values()].some(({ kind }) => kind === guardian) ? guardian?.hurtBy : undefined;
    const needsLight = hurtBy === 'light' || hurtBy === 'braziers';
    this.lookForBreak(cavern, stand, needsLight);
    if (distance(view.me, cavern) > cavern.r + BREAK_TILES * TILE_SIZE) {
      bot.goTo(cavern.tile);
      return;
    }
    if (this.feeder.feed(stand, fighter.hasTarget)) return;
    if (needsLight && stand.flame > LOW_FLAME && this.mender.mend()) return;
    if ((!fighter.isAfterGuardian && fighter.engage()) || this.mender.mend()) return;
    if (hurtBy === 'cuts' && stand.stalled !== 'empty' && this.cutOutBorer()) return;
    if (needsLight && view.me.laysWick && this.carryLight(cavern, stand)) return;
    if (fighter.engage() || (bot.habits.usesWalls && stand.scene === 'stand' && this.wallIn(cavern))) return;
    const straggler = stand.stalled === 'smothered' ? this.straggler() : undefined;
    if (straggler !== undefined) bot.walkTo(straggler.to);
    else if (distance(view.me, cavern) > 2 * TILE_SIZE) bot.walkTo(cavern.tile);
  }

  private cutOutBorer(): boolean {
    const { bot } = this;
    const { view, stats } = bot;
    const borer = [...view.enemies.values()].find(({ kind }) => kind.hurtBy === 'cuts');
    if (borer === undefined) return false;
    if (borer.from !== borer.to || view.terrain.isOpen(borer.to)) return false;
    if ((borer.to !== this.lair.tile || bot.isEvery(2 * TICKS_PER_SECOND)) && bot.budget.spendOn('ring')) {
      const plan = ringRound(view, stats, borer.to, [borer.to]);
      this.lair = { tile: borer.to, ring: plan && new RingDigger(plan) };
    }
    return this.lair.ring?.dig(bot) ?? false;
  }

  private lookForBreak(cavern: Hub, { braziers }: Stand, needsLight: boolean): void {
    const { bot, mender } = this;
    const isDark = mender.isInTheDark || braziers.some(({ isLit }) => !isLit);
    if (!isDark || !(needsLight || bot.habits.tendsWick)) return;
    const reach = cavern.r + 4 * TILE_SIZE;
    mender.lookForBreak(2 * BREAK_TILES, (tile) => distanceToTile(cavern, tile) < reach && bot.isNearestTo(tile));
  }

  /** Fetches the light into a dark cavern, and walks it out to the braziers. */
  private carryLight(cavern: Hub, { braziers }: Stand): boolean {
    const { bot, mender } = this;
    if (mender.isInTheDark) {
      return mender.returnToFlame() || bot.walkTo(cavern.tile);
    }
    const dark = braziers.filter(({ isLit }) => !isLit).map(({ tile }) => tile);
    const [nearest] = dark.sort((a, b) => bot.tilesTo(a) - bot.tilesTo(b));
    return nearest !== undefined && bot.walkTo(dark.find((tile) => bot.isNearestTo(tile, bot.people)) ?? nearest);
  }

  private wallIn({ tile: lantern }: Hub): boolean {
    const { bot } = this;
    const { view, stats } = bot;
    const gaps = NEIGHBOURS.map((step) => lantern + step).filter(
      (tile) => view.terrain.isOpen(tile) && !view.fixtures.has(tile) && bot.isNearestTo(tile, bot.people),
    );
    const gap = gaps.find((tile) => isInReach(stats, view.me, tile));
    if (gap === undefined) return gaps.length > 0 && bot.walkTo(lantern);
    return buildWall(bot, gap);
  }

  private straggler(): Enemy | undefined {
    const { bot } = this;
    return [...bot.view.enemies.values()].find(({ isBuried, to }) => !isBuried && bot.tilesTo(to) < STRAGGLER_TILES);
  }
}
