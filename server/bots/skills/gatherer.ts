import type { Catalog } from '../../../shared/content/catalog.ts';
import type { Band } from '../../../shared/content/terrain-schema.ts';
import type { Cost } from '../../../shared/game/costs.ts';
import { richestBand } from '../../../shared/game/goal.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import type { BotBody } from '../bot-body.ts';
import type { Miner, MiningTarget } from './miner.ts';
import { Prospector } from './prospector.ts';
import type { WickMender } from './wick-mender.ts';

/** In the dark, the bot goes to stash its ore once that is this share of what the crew lacks. */
const WORTH_STASHING = 0.4;
/** A miner goes back this far for a break that has left it in the dark. */
const NEAR_BREAK_TILES = 14;

function holds({ content }: Catalog, band: Band, item: string): boolean {
  const sources = [band, ...band.lodes, ...band.inclusions];
  return content.materials.some(({ id, item: its }) => its === item && sources.some(({ material }) => material === id));
}

export function growsByTheCamp({ content }: Catalog, item: string): boolean {
  return content.materials.some((material) => material.kind === 'tree' && material.item === item);
}

/** Searches the rock, or the meadow, for what the crew lacks. */
export class Gatherer {
  private readonly prospector: Prospector;
  private wanted: MiningTarget = { items: [], takesScraps: true };
  private band?: Band;
  private lacking = '';
  private isStashing = false;

  constructor(
    private readonly bot: BotBody,
    private readonly miner: Miner,
    private readonly mender: WickMender,
  ) {
    this.prospector = new Prospector(bot);
  }

  /** Call whenever `missing` is worked out anew. It also takes any of `extras` that it comes across. */
  plan(missing: Cost, extras: readonly string[]): void {
    const { view, here } = this.bot;
    const { catalog, terrain, me } = view;
    const items = Object.keys(missing);
    const lacking = `${items} ${me.tool}`;
    if (lacking !== this.lacking) {
      const [item] = items;
      const local = terrain.generator.bandAt(here);
      const isAtHand = item in catalog.balance.wick.fuel && holds(catalog, local, item);
      const band = isAtHand ? local : richestBand(view, item);
      if (band !== this.band) this.prospector.forget();
      this.band = growsByTheCamp(catalog, item) ? undefined : band;
      this.lacking = lacking;
    }
    const { band } = this;
    const takesScraps = band === undefined || !band.lodes.some(({ material }) => items.includes(material));
    this.wanted = { items: band === undefined ? items : [...items, ...extras], takesScraps };
    this.isStashing =
      me.light !== 'lit' &&
      this.bot.people.length > 1 &&
      items.every((item) => (me.bag.get(item) ?? 0) > WORTH_STASHING * missing[item]);
    this.prospector.noteTheCrew();
  }

  gather(): void {
    const { bot, band, prospector } = this;
    if (bot.habits.tendsWick && this.mender.isInTheDark) this.mender.lookForBreak(NEAR_BREAK_TILES);
    if (this.mender.mend() || this.miner.mine(this.wanted)) return;
    if (this.isStashing) bot.goToHaven();
    else if (band === undefined) bot.goTo(tileAtColumn(bot.view.me.id % 2 === 0 ? 14 : -14, -10));
    else {
      const waypoint = prospector.waypointIn(band);
      if (!bot.travelToward(waypoint) && !bot.walkTo(waypoint)) prospector.giveUp();
    }
  }
}
