// The bot that plays a whole game: in each tick, it chooses which of its skills to use.

import { REVIVE_RANGE } from '../../shared/features/falling/state.ts';
import type { Stand } from '../../shared/features/lanterns/state.ts';
import type { GameView } from '../../shared/game/view.ts';
import { distance } from '../../shared/hex/plane.ts';
import { tileUnder } from '../../shared/hex/tile.ts';
import { Random } from '../../shared/worldgen/random.ts';
import type { Behaviour, Controls } from './behaviour.ts';
import { BotBody } from './bot-body.ts';
import { HABITS, type Habits } from './habits.ts';
import { Leader } from './leader.ts';
import type { BotRole, Duty, Skills } from './role.ts';
import { chooseCharms } from './skills/charm-choice.ts';
import { Defender } from './skills/defender.ts';
import { Dodger } from './skills/dodger.ts';
import { Fighter } from './skills/fighter.ts';
import { eat } from './skills/supplies.ts';
import { WickMender } from './skills/wick-mender.ts';

const PLAN_TICKS = 20;
const RESCUE_TILES = 30;

/** Plays the whole game as a careful player would, knowing only what the screen shows. */
export function playsToWin(seed: number): Behaviour {
  return playsWith(HABITS.careful, seed);
}

export function playsWith(habits: Habits, seed: number): Behaviour {
  const brain = new Brain(habits, seed, (skills) => new Leader(skills));
  return (view, controls) => brain.think(view, controls);
}

/** What every bot does: it eats, revives, holds stands, strikes and dodges. The rest of its time is its role's. */
export class Brain<Own extends BotRole> {
  readonly role: Own;
  private readonly bot: BotBody;
  private readonly fighter: Fighter;
  private readonly dodger: Dodger;
  private readonly defender: Defender;

  constructor(habits: Habits, seed: number, roleWith: (skills: Skills) => Own) {
    const bot = new BotBody(habits, new Random(seed));
    const mender = new WickMender(bot);
    this.bot = bot;
    this.fighter = new Fighter(bot);
    this.dodger = new Dodger(bot);
    this.defender = new Defender(bot, this.fighter, mender);
    this.role = roleWith({ bot, fighter: this.fighter, mender });
  }

  think(view: GameView, controls: Controls): void {
    const { bot, fighter, role } = this;
    bot.look(view, controls);
    role.look?.();
    if (bot.isEvery(PLAN_TICKS)) {
      chooseCharms(bot);
      role.plan();
    }
    if (view.me.hp === 0) return;
    const duty = this.doDuty();
    fighter.strike();
    if (bot.habits.heedsWarnings) this.dodger.dodge();
    bot.misaim();
    role.review(duty);
  }

  private doDuty(): Duty {
    const { bot, role } = this;
    const { stands, terrain } = bot.view;
    const [hub, stand] = stands.size === 0 ? [] : this.nearestStand();
    const cavern = hub === undefined ? undefined : terrain.generator.level.hubs[hub];
    const held = cavern !== undefined && (role.holds?.(cavern) ?? true) ? cavern : undefined;
    this.fighter.watch(held);
    if (bot.isEvery(5)) eat(bot);
    if (this.rescue()) return 'rescue';
    if (held === undefined || hub === undefined || stand === undefined) {
      role.work();
      return 'work';
    }
    this.defender.hold(hub, stand);
    return 'stand';
  }

  private nearestStand(): [number, Stand] {
    const { stands, terrain, me } = this.bot.view;
    const { hubs } = terrain.generator.level;
    return [...stands].reduce((best, each) =>
      distance(me, hubs[each[0]]) < distance(me, hubs[best[0]]) ? each : best,
    );
  }

  /** Goes to revive a crewmate who is down, if this bot is the nearest. False if there is none. */
  private rescue(): boolean {
    const { bot } = this;
    const { crew, me } = bot.view;
    for (const mate of crew.values()) {
      if (mate.hp > 0) continue;
      const tile = tileUnder(mate.x, mate.y);
      if (bot.tilesTo(tile) > RESCUE_TILES || !bot.isNearestTo(tile)) continue;
      if (distance(mate, me) > 0.6 * REVIVE_RANGE) bot.walkTo(tile);
      if (distance(mate, me) < REVIVE_RANGE && mate.reviveTicks === 0) bot.act({ type: 'revive', player: mate.id });
      return true;
    }
    return false;
  }
}
