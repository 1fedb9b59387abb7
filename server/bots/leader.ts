import { itemUse } from '../../shared/content/catalog.ts';
import { hasEmber } from '../../shared/features/lanterns/terms.ts';
import { weaponOf } from '../../shared/features/shots/weapons.ts';
import { type Cost, shortfall } from '../../shared/game/costs.ts';
import { type Goal, nextGoal } from '../../shared/game/goal.ts';
import { isSurface } from '../../shared/hex/tile.ts';
import type { BotBody } from './bot-body.ts';
import type { BotRole, Duty, Skills } from './role.ts';
import { ExcavatorDriver } from './skills/excavator-driver.ts';
import type { Fighter } from './skills/fighter.ts';
import { Gatherer, growsByTheCamp } from './skills/gatherer.ts';
import { Miner } from './skills/miner.ts';
import { RitualChoice } from './skills/ritual-choice.ts';
import { gearWanted, oresWanted, repairPick, shop } from './skills/supplies.ts';
import { WickRunner } from './skills/wick-runner.ts';

/** Pursues the crew's next goal: it gathers, shops, carries the wick and kindles. */
export class Leader implements BotRole {
  private readonly bot: BotBody;
  private readonly fighter: Fighter;
  private readonly driver: ExcavatorDriver;
  private readonly gatherer: Gatherer;
  private readonly runner: WickRunner;
  private readonly ritual: RitualChoice;
  private goal: Goal = { type: 'won' };
  private ores: string[] = [];
  private isGathering = false;
  private isShopping = false;

  constructor({ bot, fighter, mender }: Skills) {
    const miner = new Miner(bot);
    this.bot = bot;
    this.fighter = fighter;
    this.driver = new ExcavatorDriver(bot);
    this.gatherer = new Gatherer(bot, miner, mender);
    this.runner = new WickRunner(bot, miner, this.driver, mender);
    this.ritual = new RitualChoice(bot);
  }

  review(duty: Duty): void {
    if (duty === 'stand') this.runner.rest();
  }

  plan(): void {
    const { bot } = this;
    const { view } = bot;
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

  work(): void {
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
