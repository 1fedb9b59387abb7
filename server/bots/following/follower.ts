import type { Errand } from '../../../shared/features/companions/state.ts';
import { isKeptInBag } from '../../../shared/features/crafting/recipes.ts';
import { REVIVE_RANGE } from '../../../shared/features/falling/state.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { flameAt } from '../../../shared/features/wick/light.ts';
import type { Crewmate } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance, distanceToTile } from '../../../shared/hex/plane.ts';
import { NO_TILE, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { Hub } from '../../../shared/worldgen/level.ts';
import type { BotRole, Duty, Skills } from '../role.ts';
import { repairPick } from '../skills/supplies.ts';
import { BREAK_TILES } from '../skills/wick-mender.ts';
import { Escort } from './escort.ts';
import { People } from './people.ts';
import { MAX_PING_TILES, PingTask } from './ping-task.ts';
import { RingHelper } from './ring-helper.ts';
import { wouldSpoil } from './spoiling-cuts.ts';

/**
 * A companion catches up when it is more tiles than this from its leader. `away` applies during an errand that it has
 * announced.
 */
const LEASH = { near: 12, away: MAX_PING_TILES + 15 };
const GOES_AWAY: readonly Errand[] = ['relight', 'dig', 'guard'];
/** A companion chases an enemy, or joins a stand, up to this far from its leader. */
const CHASE = 8 * TILE_SIZE;
const ARRIVED = 5 * TILE_SIZE;
/** A companion is stuck when it has come no nearer to its leader for this long. */
const STUCK_TICKS = ticksIn(3);
const RELIGHT_TICKS = ticksIn(20);
/** A remark stands this long, unless there is something new to say. */
const REMARK_TICKS = ticksIn(2);

/** A companion's role. It keeps near a person, helps with what they have begun, and goes where a ping says. */
export class Follower implements BotRole {
  private readonly people: People;
  private readonly escort: Escort;
  private readonly rings: RingHelper;
  private ping?: { player: number; tile?: Tile };
  private task?: PingTask;
  private errand: Errand = 'follow';
  private remark = { errand: 'follow' as Errand, untilTick: 0 };
  private approach = { least: Infinity, tick: 0 };
  private relightingTicks = 0;
  /** The snuffed torches that the companion could not get to. */
  private beyondReach: readonly Tile[] = [];

  constructor(private readonly skills: Skills) {
    this.people = new People(skills.bot);
    this.escort = new Escort(skills.bot);
    this.rings = new RingHelper(skills.bot);
  }

  get hasTask(): boolean {
    return this.task !== undefined || this.ping?.tile !== undefined;
  }

  /** Takes a ping, and follows whoever made it from now on. Without a tile, the companion only comes back. */
  hear(player: number, tile?: Tile): void {
    this.ping = { player, tile };
  }

  look(): void {
    const { ping, people, skills } = this;
    if (ping !== undefined) {
      people.follow(ping.player);
      this.task = ping.tile === undefined ? undefined : new PingTask(skills, ping.tile);
      this.ping = undefined;
    }
    people.look();
  }

  plan(): void {
    const { bot } = this.skills;
    const { catalog, me, status } = bot.view;
    this.beyondReach = this.beyondReach.filter((tile) => status.breaks.includes(tile));
    if (me.hp === 0) return;
    repairPick(bot);
    const hasMaterials = [...me.bag.keys()].some((item) => !isKeptInBag(catalog, me.bag, item));
    if (hasMaterials && havenAt(bot.view, me) !== undefined) bot.act({ type: 'storeAll' });
  }

  holds(cavern: Hub): boolean {
    const { leader } = this.people;
    return this.task === undefined && leader !== undefined && distance(leader, cavern) < cavern.r + CHASE;
  }

  work(): void {
    const { leader } = this.people;
    this.errand = leader === undefined ? 'follow' : (this.obey() ?? this.help(leader));
  }

  review(duty: Duty): void {
    const { bot } = this.skills;
    const { input, view, ticks } = bot;
    if (duty !== 'work') this.errand = duty === 'rescue' ? 'revive' : 'fight';
    if (input.target !== NO_TILE && wouldSpoil(bot, this.people, input.target, this.errand === 'dig'))
      input.target = NO_TILE;
    this.keepUp(duty);
    const errand = this.errand === 'follow' && ticks < this.remark.untilTick ? this.remark.errand : this.errand;
    if (errand !== view.me.errand) bot.act({ type: 'sayErrand', errand });
  }

  private obey(): Errand | undefined {
    const { task } = this;
    if (task?.carryOut()) return task.errand;
    if (task?.hasFailed) this.say('cannot');
    this.task = undefined;
    return undefined;
  }

  private help(leader: Crewmate): Errand {
    const { bot, fighter } = this.skills;
    const { view } = bot;
    if (distance(view.me, leader) < CHASE && fighter.engage()) return 'fight';
    if (this.relight(leader)) return 'relight';
    const { leadersTile } = this.people;
    const errand = this.rings.help(leadersTile);
    if (errand !== 'farSide') this.escort.accompany(leader, errand === undefined ? leadersTile : NO_TILE);
    return errand ?? 'follow';
  }

  /** One companion goes back for a snuffed torch, unless it stands in daylight or a lit cavern. */
  private relight(leader: Crewmate): boolean {
    const { bot, mender } = this.skills;
    const { crew, me, status } = bot.view;
    const isTaken = (): boolean => [...crew.values()].some((mate) => mate.id > me.id && mate.errand === 'relight');
    const isWorthIt = (tile: Tile): boolean =>
      distanceToTile(leader, tile) < BREAK_TILES * TILE_SIZE &&
      !this.beyondReach.includes(tile) &&
      flameAt(bot.view, tile) === undefined;
    if (status.breaks.length > 0 && isTaken()) {
      mender.giveUp();
      return false;
    }
    // It goes on to the next break in the same tick, since with no errand it would jump back to its leader.
    if (!mender.mend()) {
      this.relightingTicks = 0;
      mender.lookForBreak(BREAK_TILES, isWorthIt);
      return mender.mend();
    }
    if (++this.relightingTicks < RELIGHT_TICKS) return true;
    this.beyondReach = status.breaks;
    this.relightingTicks = 0;
    mender.giveUp();
    this.say('cannot');
    return false;
  }

  /** Catches up with a leader who has left it behind, or whom it cannot get to. */
  private keepUp(duty: Duty): void {
    const { bot, mender } = this.skills;
    const { leader } = this.people;
    if (leader === undefined) return;
    const { view, ticks } = bot;
    const gap = distance(view.me, leader);
    const isNeeded = leader.hp === 0;
    const isAway = duty !== 'work' || GOES_AWAY.includes(this.errand);
    const isThere = isNeeded ? gap < REVIVE_RANGE : gap < ARRIVED || isAway || this.errand !== 'follow';
    if (isThere || gap < this.approach.least - TILE_SIZE / 2)
      this.approach = { least: isThere ? Infinity : gap, tick: ticks };
    const leash = (isAway ? LEASH.away : LEASH.near) * TILE_SIZE;
    if (gap < leash && ticks - this.approach.tick < STUCK_TICKS) return;
    this.task = undefined;
    mender.giveUp();
    bot.act({ type: 'catchUp', player: leader.id });
    this.say('catchUp');
  }

  private say(errand: Errand): void {
    this.remark = { errand, untilTick: this.skills.bot.ticks + REMARK_TICKS };
  }
}
