import { itemUse } from '../../../shared/content/catalog.ts';
import { isInReach } from '../../../shared/features/digging/dig-rules.ts';
import type { Excavator } from '../../../shared/features/excavator/state.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { sideToward } from '../../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  isSurface,
  NEIGHBOURS,
  type Side,
  stepsBetween,
  type Tile,
} from '../../../shared/hex/tile.ts';
import type { BotBody } from '../bot-body.ts';

/** With less plain rock than this straight ahead, a pick is as quick. */
const WORTHWHILE_TILES = 7;
/** The bot gives up on a machine that it has not seen for this long. */
const LOST_TICKS = ticksIn(2);
const RETRY_TICKS = ticksIn(3);
const MAX_RUN_TILES = 30;

interface Drive {
  item: string;
  side: Side;
  goal: Tile;
  /** Where the machine last stood. */
  tile: Tile;
  seenTick: number;
  hasRun: boolean;
}

/** Sends an excavator toward the next lantern, follows it, and takes it up. Never in a search for ore: it would spoil lodes. */
export class ExcavatorDriver {
  private drive?: Drive;
  private mayLaunchAt = 0;

  constructor(private readonly bot: BotBody) {}

  /** Places an excavator, if the bot has one and the way calls for it. */
  launchToward(goal: Tile): boolean {
    const { bot } = this;
    const { view, here, habits, ticks } = bot;
    if (!habits.usesExcavator || ticks < this.mayLaunchAt || !bot.isEvery(5) || bot.darkTicks > 0) return false;
    const side = sideToward(centreX(goal) - view.me.x, centreY(goal) - view.me.y);
    if (stepsBetween(here, goal) <= WORTHWHILE_TILES || view.fixtures.has(here) || isSurface(here)) return false;
    for (let ahead = 1; ahead <= WORTHWHILE_TILES; ahead++) {
      if (view.terrain.materialAt(here + ahead * NEIGHBOURS[side])?.kind !== 'rock') return false;
    }
    const item = [...view.me.bag.keys()].find((id) => itemUse(view.catalog, id, 'excavator') !== undefined);
    if (item === undefined || !bot.isNearestTo(here + NEIGHBOURS[side], bot.people)) return false;
    bot.act({ type: 'place', item, tile: here, side });
    this.drive = { item, side, goal, tile: here, seenTick: ticks, hasRun: false };
    return true;
  }

  /** Follows the bot's excavator. False if it has placed none. */
  follow(): boolean {
    const { bot, drive } = this;
    if (drive === undefined) return false;
    const { view, stats, ticks } = bot;
    // If the bot's own excavator is still in its bag, the one that it sees is a crewmate's.
    const machine = view.me.bag.has(drive.item) ? undefined : this.find(drive);
    if (machine === undefined) {
      if (ticks - drive.seenTick < LOST_TICKS && !(drive.hasRun && view.me.bag.has(drive.item))) return true;
      this.drive = undefined;
      this.mayLaunchAt = ticks + RETRY_TICKS;
      return false;
    }
    const { tile, side, goal } = drive;
    drive.hasRun ||= machine.freeCycles > 0 || machine.blocked || !isLit(view, tile);
    const isOnCourse =
      stepsBetween(tile + 3 * NEIGHBOURS[side], goal) < stepsBetween(tile, goal) - 1 &&
      [1, 2, 3].every((ahead) => view.terrain.materialAt(tile + ahead * NEIGHBOURS[side])?.kind === 'rock');
    if (bot.tilesTo(tile) > 1) bot.walkTo(tile);
    if (!isInReach(stats, view.me, tile)) return true;
    if (!drive.hasRun) bot.act({ type: 'switchExcavator', tile });
    else if (machine.freeCycles === 0 || !isOnCourse) bot.act({ type: 'remove', tile });
    return true;
  }

  private find(drive: Drive): Excavator | undefined {
    for (let ahead = 0; ahead <= MAX_RUN_TILES; ahead++) {
      const tile = drive.tile + ahead * NEIGHBOURS[drive.side];
      const fixture = this.bot.view.fixtures.get(tile);
      if (fixture?.kind !== 'excavator' || fixture.side !== drive.side) continue;
      drive.tile = tile;
      drive.seenTick = this.bot.ticks;
      return fixture;
    }
  }
}
