import { planCut } from '../../shared/features/cutting/plan.ts';
import { isInReach } from '../../shared/features/digging/dig-rules.ts';
import type { Enemy } from '../../shared/features/enemies/state.ts';
import type { Stand } from '../../shared/features/lanterns/state.ts';
import { guardianOf } from '../../shared/features/lanterns/terms.ts';
import { havenTile, nearestHaven } from '../../shared/features/travel/havens.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { distance, distanceToTile } from '../../shared/hex/plane.ts';
import { NEIGHBOURS, NO_TILE, TILE_SIZE, type Tile } from '../../shared/hex/tile.ts';
import type { Hub } from '../../shared/worldgen/level.ts';
import { Ring } from './cutter.ts';
import type { Digger } from './digger.ts';
import type { Fighter } from './fighter.ts';
import { build, isInTheDark, mendBreak, nearestBreak, nearestFlame } from './tending.ts';

/** It goes this far beyond the cavern's rim for a borer, and this far from itself for a break. */
const LAIR_REACH = 9 * TILE_SIZE;
const BREAK_TILES = 30;
const STRAGGLER_TILES = 30;

/** Holds a stand: guards the lantern, walls it in, and does what lays its guardian open. */
export class Defender {
  private lair = { tile: NO_TILE, ring: undefined as Ring | undefined };
  private flame: Tile = NO_TILE;

  constructor(
    private readonly digger: Digger,
    private readonly fighter: Fighter,
  ) {}

  hold(hub: number, stand: Stand): void {
    const { digger, fighter } = this;
    const { view } = digger;
    const cavern = view.terrain.generator.level.hubs[hub];
    if (distance(view.me, cavern) > cavern.r + BREAK_TILES * TILE_SIZE) {
      digger.goTo(cavern.tile);
      return;
    }
    if (!fighter.isAfterGuardian && fighter.engage()) return;
    const hurtBy = stand.stalled === 'empty' ? undefined : guardianOf(view, hub)?.hurtBy;
    if (hurtBy === 'cuts' && this.cutOutBorer(cavern)) return;
    const needsLight = guardianOf(view, hub)?.hurtBy === 'light' || stand.braziers.length > 0;
    if ((needsLight || digger.habits.tendsWick) && this.keepLight(cavern, stand, needsLight)) return;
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
      const plan = planCut(view, stats, [borer.to]);
      this.lair = { tile: borer.to, ring: plan && new Ring(plan) };
    }
    return this.lair.ring?.dig(digger) ?? false;
  }

  /** Mends the breaks that fall to it, and walks the light out to the braziers. */
  private keepLight(cavern: Hub, { braziers }: Stand, needsLight: boolean): boolean {
    const { digger } = this;
    const dark = braziers.filter(({ isLit }) => !isLit).map(({ tile }) => tile);
    if (!isInTheDark(digger) && dark.length === 0) return false;
    const isOwn = (tile: Tile): boolean =>
      (needsLight || distanceToTile(cavern, tile) < cavern.r + 4 * TILE_SIZE) && digger.isNearestTo(tile);
    const broken = nearestBreak(digger, BREAK_TILES, isOwn);
    if (broken !== NO_TILE) return digger.walkTo(broken);
    if (!needsLight) return false;
    if (!isInTheDark(digger)) {
      const [brazier] = dark.toSorted((a, b) => digger.tilesTo(a) - digger.tilesTo(b));
      return digger.walkTo(dark.find((tile) => digger.isNearestTo(tile)) ?? brazier);
    }
    if (digger.isEvery(TICKS_PER_SECOND)) this.flame = nearestFlame(digger);
    if (this.flame !== NO_TILE) return digger.walkTo(this.flame);
    const { view } = digger;
    return mendBreak(digger, 2 * BREAK_TILES) || digger.walkTo(havenTile(view, nearestHaven(view, cavern)));
  }

  private wallIn({ tile: lantern }: Hub): boolean {
    const { digger } = this;
    const { view, stats } = digger;
    const gaps = NEIGHBOURS.map((step) => lantern + step).filter(
      (tile) => view.terrain.isOpen(tile) && !view.fixtures.has(tile) && digger.isNearestTo(tile),
    );
    const gap = gaps.find((tile) => isInReach(stats, view.me, tile));
    if (gap === undefined) return gaps.length > 0 && digger.walkTo(lantern);
    const walls = view.catalog.content.items.filter(({ use }) => use?.kind === 'wall');
    // Better walls are made of ore, which goes to the next pick first.
    const wall = walls.findLast(({ id }) => view.me.bag.has(id)) ?? walls[0];
    return wall !== undefined && build(digger, wall.id, gap);
  }

  private straggler(): Enemy | undefined {
    const { digger } = this;
    return [...digger.view.enemies.values()].find(
      ({ isBuried, to }) => !isBuried && digger.tilesTo(to) < STRAGGLER_TILES,
    );
  }
}
