import { lodeOf } from '../../../shared/features/cutting/pieces.ts';
import { prospect, type Ring } from '../../../shared/features/cutting/rings.ts';
import { hardness, judgeDig } from '../../../shared/features/digging/dig-rules.ts';
import { headingOf } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NO_TILE, type Tile } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import type { BotBody } from '../bot-body.ts';
import type { PathOptions } from '../find-path.ts';

/** Of the rings that a player is offered round the lode at a tile, the one that pays most. */
export function ringAt({ view, stats }: BotBody, tile: Tile): Ring | undefined {
  const lode = lodeOf(view.terrain, tile);
  if (lode === NO_TILE) return undefined;
  const { narrow, wide } = prospect(view, stats, lode);
  return wide ?? narrow;
}

/** Digs a planned ring, from the nearest tile on. Crewmates who plan the same ring each dig their own side. */
export class RingDigger {
  private readonly pathOptions: PathOptions;
  private next: Tile = NO_TILE;

  /** `aversionTo` makes a tile count as that many tiles further away. */
  constructor(
    private readonly ring: Ring,
    private readonly aversionTo = (_: Tile): number => 0,
  ) {
    this.pathOptions = { spared: ring.piece };
  }

  /** False when nothing is left that the bot can dig. */
  dig(bot: BotBody): boolean {
    const { view, stats, input } = bot;
    const { terrain, me } = view;
    if (this.next === NO_TILE || !hardness(view, stats, this.next).ok) {
      const left = [...this.ring.toDig].filter((tile) => hardness(view, stats, tile).ok);
      const effortOf = (tile: Tile): number =>
        bot.tilesTo(tile) + (terrain.isExposed(tile) ? 0 : 1.5) + this.aversionTo(tile);
      if (left.length === 0) return false;
      this.next = left.reduce((best, tile) => (effortOf(tile) < effortOf(best) ? tile : best));
    }
    const isInReach = judgeDig(view, me, stats, this.next).ok;
    if ((!isInReach || bot.tilesTo(this.next) > 1.4) && !bot.walkTo(this.next, this.pathOptions)) return false;
    if (isInReach) {
      input.facing = headingOf(centreX(this.next) - me.x, centreY(this.next) - me.y);
      input.use = Use.swing;
      input.target = this.next;
    }
    return true;
  }
}
