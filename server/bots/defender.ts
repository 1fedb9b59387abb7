import { ringRound } from '../../shared/features/cutting/rings.ts';
import { isInReach } from '../../shared/features/digging/dig-rules.ts';
import type { Enemy } from '../../shared/features/enemies/state.ts';
import type { Stand } from '../../shared/features/lanterns/state.ts';
import { guardianOf } from '../../shared/features/lanterns/terms.ts';
import { havenTile, nearestHaven } from '../../shared/features/travel/havens.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { distance, distanceToTile } from '../../shared/hex/plane.ts';
import { NEIGHBOURS, NO_TILE, TILE_SIZE } from '../../shared/hex/tile.ts';
import type { Hub } from '../../shared/worldgen/level.ts';
import { buildWall } from './building.ts';
import { RingDigger } from './cutter.ts';
import type { Digger } from './digger.ts';
import type { Fighter } from './fighter.ts';
import { BREAK_TILES, type WickMender } from './wick-mender.ts';

/** The bot goes this far beyond the cavern's rim for a borer. */
const LAIR_REACH = 9 * TILE_SIZE;
/** Below this much flame, nothing draws the bot from the lantern's attackers. */
const LOW_FLAME = 0.4;
const STRAGGLER_TILES = 30;

/** Holds a stand: guards the lantern, walls it in, and does what makes its guardian vulnerable. */
export class Defender {
  private lair = { tile: NO_TILE, ring: undefined as RingDigger | undefined };

  constructor(
    private readonly digger: Digger,
    private readonly fighter: Fighter,
    private readonly mender: WickMender,
  ) {}

  hold(hub: number, stand: Stand): void {
    const { digger, fighter } = this;
    const { view } = digger;
    const cavern = view.terrain.generator.level.hubs[hub];
    const guardian = guardianOf(view, hub);
    const hurtBy = [...view.enemies.values()].some(({ kind }) => kind === guardian) ? guardian?.hurtBy : undefined;
    const needsLight = hurtBy === 'light' || hurtBy === 'braziers';
    this.lookForBreak(cavern, stand, needsLight);
    if (distance(view.me, cavern) > cavern.r + BREAK_TILES * TILE_SIZE) {
      // The break that darkens the cavern may lie far back along the wick.
      if (!(needsLight && this.mender.mend())) digger.goTo(cavern.tile);
      return;
    }
    if (needsLight && stand.flame > LOW_FLAME && this.mender.mend()) return;
    if ((!fighter.isAfterGuardian && fighter.engage()) || this.mender.mend()) return;
    if (hurtBy === 'cuts' && stand.stalled !== 'empty' && this.cutOutBorer(cavern)) return;
    if (needsLight && this.carryLight(cavern, stand)) return;
    if (fighter.engage() || (digger.habits.usesWalls && this.wallIn(cavern))) return;
    const straggler = stand.stalled === 'smothered' ? this.straggler() : undefined;
    if (straggler !== undefined) digger.walkTo(straggler.to);
    else if (distance(view.me, cavern) > 2 * TILE_SIZE) digger.walkTo(cavern.tile);
  }

  private cutOutBorer(cavern: Hub): boolean {
    const { digger } = this;
    const { view, stats } = digger;
    const borer = [...view.enemies.values()].find(({ kind }) => kind.hurtBy === 'cuts');
    if (borer === undefined || distanceToTile(cavern, borer.to) > cavern.r + LAIR_REACH) return false;
    if (borer.from !== borer.to || view.terrain.isOpen(borer.to)) return false;
    if (borer.to !== this.lair.tile || digger.isEvery(2 * TICKS_PER_SECOND)) {
      const plan = ringRound(view, stats, borer.to, [borer.to]);
      this.lair = { tile: borer.to, ring: plan && new RingDigger(plan) };
    }
    return this.lair.ring?.dig(digger) ?? false;
  }

  private lookForBreak(cavern: Hub, { braziers }: Stand, needsLight: boolean): void {
    const { digger, mender } = this;
    const isDark = mender.isInTheDark || braziers.some(({ isLit }) => !isLit);
    if (!isDark || !(needsLight || digger.habits.tendsWick)) return;
    const reach = cavern.r + (needsLight ? 3 * BREAK_TILES : 4) * TILE_SIZE;
    mender.lookForBreak(2 * BREAK_TILES, (tile) => distanceToTile(cavern, tile) < reach && digger.isNearestTo(tile));
  }

  /** Fetches the light into a dark cavern, and walks it out to the braziers. */
  private carryLight(cavern: Hub, { braziers }: Stand): boolean {
    const { digger, mender } = this;
    const { view } = digger;
    if (mender.isInTheDark) {
      if (mender.returnToFlame()) return true;
      // One stays by the lantern, while the others go back along the wick.
      const stays = view.crew.size > 1 && digger.isNearestTo(cavern.tile);
      return !stays && digger.walkTo(havenTile(view, nearestHaven(view, cavern)));
    }
    const dark = braziers.filter(({ isLit }) => !isLit).map(({ tile }) => tile);
    const [nearest] = dark.sort((a, b) => digger.tilesTo(a) - digger.tilesTo(b));
    return nearest !== undefined && digger.walkTo(dark.find((tile) => digger.isNearestTo(tile)) ?? nearest);
  }

  private wallIn({ tile: lantern }: Hub): boolean {
    const { digger } = this;
    const { view, stats } = digger;
    const gaps = NEIGHBOURS.map((step) => lantern + step).filter(
      (tile) => view.terrain.isOpen(tile) && !view.fixtures.has(tile) && digger.isNearestTo(tile),
    );
    const gap = gaps.find((tile) => isInReach(stats, view.me, tile));
    if (gap === undefined) return gaps.length > 0 && digger.walkTo(lantern);
    return buildWall(digger, gap);
  }

  private straggler(): Enemy | undefined {
    const { digger } = this;
    return [...digger.view.enemies.values()].find(
      ({ isBuried, to }) => !isBuried && digger.tilesTo(to) < STRAGGLER_TILES,
    );
  }
}
