import { itemUse } from '../../shared/content/catalog.ts';
import { REVIVE_RANGE } from '../../shared/features/falling/state.ts';
import type { Stand } from '../../shared/features/lanterns/state.ts';
import { hasEmber } from '../../shared/features/lanterns/terms.ts';
import { weaponOf } from '../../shared/features/shots/weapons.ts';
import { type Cost, shortfall } from '../../shared/game/costs.ts';
import { type Goal, nextGoal } from '../../shared/game/goal.ts';
import type { GameView } from '../../shared/game/view.ts';
import { distance } from '../../shared/hex/plane.ts';
import { isSurface, tileUnder } from '../../shared/hex/tile.ts';
import { Random } from '../../shared/worldgen/random.ts';
import type { Behaviour, Controls } from './behaviour.ts';
import { BotBody } from './bot-body.ts';
import { HABITS, type Habits } from './habits.ts';
import { chooseCharms } from './skills/charm-choice.ts';
import { Defender } from './skills/defender.ts';
import { Dodger } from './skills/dodger.ts';
import { ExcavatorDriver } from './skills/excavator-driver.ts';
import { Fighter } from './skills/fighter.ts';
import { Gatherer, growsByTheCamp } from './skills/gatherer.ts';
import { Miner } from './skills/miner.ts';
import { RitualChoice } from './skills/ritual-choice.ts';
import { eat, gearWanted, oresWanted, repairPick, shop } from './skills/supplies.ts';
import { WickMender } from './skills/wick-mender.ts';
import { WickRunner } from './skills/wick-runner.ts';

const PLAN_TICKS = 20;
const RESCUE_TILES = 30;

/** Plays the whole game as a careful player would, knowing only what the screen shows. */
export function playsToWin(seed: number): Behaviour {
  return playsWith(HABITS.careful, seed);
}

export function playsWith(habits: Habits, seed: number): Behaviour {
  const brain = new Brain(new BotBody(habits, new Random(seed)));
  return (view, controls) => brain.think(view, controls);
}

class Brain {
  private readonly fighter: Fighter;
  private readonly dodger: Dodger;
  private readonly defender: Defender;
  private readonly driver: ExcavatorDriver;
  private readonly gatherer: Gatherer;
  private readonly runner: WickRunner;
  private readonly ritual: RitualChoice;
  private goal: Goal = { type: 'won' };
  private ores: string[] = [];
  private isGathering = false;
  private isShopping = false;

  constructor(private readonly bot: BotBody) {
    const miner = new Miner(bot);
    const mender = new WickMender(bot);
    this.fighter = new Fighter(bot);
    this.dodger = new Dodger(bot);
    this.defender = new Defender(bot, this.fighter, mender);
    this.driver = new ExcavatorDriver(bot);
    this.gatherer = new Gatherer(bot, miner, mender);
    this.runner = new WickRunner(bot, miner, this.driver, mender);
    this.ritual = new RitualChoice(bot);
  }

  think(view: GameView, controls: Controls): void {
    const { bot, fighter } = this;
    bot.look(view, controls);
    if (bot.isEvery(PLAN_TICKS)) this.plan();
    if (view.me.hp === 0) return;
    const [hub, stand] = view.stands.size === 0 ? [] : this.nearestStand();
    fighter.watch(hub === undefined ? undefined : view.terrain.generator.level.hubs[hub]);
    if (bot.isEvery(5)) eat(bot);
    if (!this.rescue()) {
      if (hub === undefined || stand === undefined) this.work();
      else {
        this.runner.rest();
        this.defender.hold(hub, stand);
      }
    }
    fighter.strike();
    if (bot.habits.heedsWarnings) this.dodger.dodge();
    bot.misaim();
  }

  /** Makes the decisions that need not be made in every tick. */
  private plan(): void {
    const { bot } = this;
    const { view } = bot;
    chooseCharms(bot);
    this.ritual.consider();
    if (view.me.hp > 0) repairPick(bot);
    if (view.stands.size > 0) return;
    this.goal = nextGoal(view);
    this.isShopping = shop(bot);
    this.ores = oresWanted(bot);
    const missing = this.missing(this.goal);
    this.isGathering = missing !== undefined;
    if (missing !== undefined) this.gatherer.plan(missing, this.ores);
  }

  private missing(goal: Goal): Cost | undefined {
    const { view, here } = this.bot;
    const purses = [view.me.bag, view.stash];
    if (goal.type === 'repair' || (goal.type === 'lantern' && hasEmber(view, goal.hub))) return undefined;
    if (goal.type === 'won') return view.catalog.balance.wick.fuel;
    const forGoal = shortfall(goal.type === 'lantern' ? this.runner.suppliesFor(goal) : goal.cost, purses);
    // Wood grows only by the camp, so the bot gathers the wood for a sling before it goes down.
    const hasNoSling = isSurface(here) && weaponOf(view.catalog, view.me) === undefined;
    const sling = hasNoSling
      ? gearWanted(this.bot).findLast(({ makes }) => itemUse(view.catalog, makes, 'ranged'))
      : undefined;
    const timber = Object.entries(sling?.cost ?? {}).filter(([item]) => growsByTheCamp(view.catalog, item));
    return (goal.type === 'lantern' && shortfall(Object.fromEntries(timber), purses)) || forGoal;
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

  private work(): void {
    const { bot, goal } = this;
    if (this.fighter.engage() || bot.view.me.recallTicks > 0 || this.isShopping) return;
    if (this.driver.follow() || this.fetchGrave() || this.ritual.propose()) return;
    if (this.isGathering) this.gatherer.gather();
    else if (goal.type === 'lantern') this.runner.run(goal, this.ores);
    else bot.goToHaven();
  }

  private fetchGrave(): boolean {
    const { graves, me } = this.bot.view;
    const own = graves.size > 0 ? [...graves.values()].find(({ owner }) => owner === me.id) : undefined;
    if (own !== undefined) this.bot.goTo(own.tile);
    return own !== undefined;
  }
}
