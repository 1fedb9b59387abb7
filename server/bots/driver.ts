import { itemUse } from '../../shared/content/catalog.ts';
import { isInReach } from '../../shared/features/digging/dig-rules.ts';
import type { Excavator } from '../../shared/features/excavator/state.ts';
import { isLit } from '../../shared/features/wick/light.ts';
import { ticksIn } from '../../shared/game/time.ts';
import { sideToward } from '../../shared/hex/plane.ts';
import { centreX, centreY, isSurface, NEIGHBOURS, type Side, stepsBetween, type Tile } from '../../shared/hex/tile.ts';
import type { Digger } from './digger.ts';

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
export class Driver {
  private drive?: Drive;
  private mayLaunchAt = 0;

  constructor(private readonly digger: Digger) {}

  /** Places an excavator, if the bot has one and the way calls for it. */
  launchToward(goal: Tile): boolean {
    const { digger } = this;
    const { view, here, habits, ticks } = digger;
    if (!habits.usesExcavator || ticks < this.mayLaunchAt || !digger.isEvery(5) || digger.darkTicks > 0) return false;
    const side = sideToward(centreX(goal) - view.me.x, centreY(goal) - view.me.y);
    if (stepsBetween(here, goal) <= WORTHWHILE_TILES || view.fixtures.has(here) || isSurface(here)) return false;
    for (let ahead = 1; ahead <= WORTHWHILE_TILES; ahead++) {
      if (view.terrain.materialAt(here + ahead * NEIGHBOURS[side])?.kind !== 'rock') return false;
    }
    const item = [...view.me.bag.keys()].find((id) => itemUse(view.catalog, id, 'excavator') !== undefined);
    if (item === undefined || !digger.isNearestTo(here + NEIGHBOURS[side])) return false;
    digger.act({ type: 'place', item, tile: here, side });
    this.drive = { item, side, goal, tile: here, seenTick: ticks, hasRun: false };
    return true;
  }

  /** Follows the bot's excavator. False if it has placed none. */
  follow(): boolean {
    const { digger, drive } = this;
    if (drive === undefined) return false;
    const { view, stats, ticks } = digger;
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
    if (digger.tilesTo(tile) > 1) digger.walkTo(tile);
    if (!isInReach(stats, view.me, tile)) return true;
    if (!drive.hasRun) digger.act({ type: 'switchExcavator', tile });
    else if (machine.freeCycles === 0 || !isOnCourse) digger.act({ type: 'remove', tile });
    return true;
  }

  private find(drive: Drive): Excavator | undefined {
    for (let ahead = 0; ahead <= MAX_RUN_TILES; ahead++) {
      const tile = drive.tile + ahead * NEIGHBOURS[drive.side];
      const fixture = this.digger.view.fixtures.get(tile);
      if (fixture?.kind !== 'excavator' || fixture.side !== drive.side) continue;
      drive.tile = tile;
      drive.seenTick = this.digger.ticks;
      return fixture;
    }
  }
}
