import { ritualTerms } from '../../../shared/features/ritual/terms.ts';
import { CAMP_HAVEN, havenAt } from '../../../shared/features/travel/havens.ts';
import type { BotBody } from '../bot-body.ts';
import { nextPickRecipe } from './supplies.ts';

/** The bot proposes the shallow ritual, which fills only tunnel that the crew has left behind. */
const BIAS = -1;

/** Proposes one ritual, for the exotic ore that strengthens charms, once the crew has them and can spare the offering. */
export class RitualChoice {
  private hasProposed = false;
  private isProposing = false;

  constructor(private readonly bot: BotBody) {}

  consider(): void {
    const { bot } = this;
    const { view, habits } = bot;
    const { me, status, catalog } = view;
    const { vote } = status;
    if (vote !== null && !vote.yes.includes(me.id) && !vote.no.includes(me.id))
      bot.act({ type: 'vote', yes: habits.usesRitual });
    const isFirst = [...view.crew.keys()].every((id) => id >= me.id);
    const isDue = view.terrain.rituals === 0 && vote === null && me.worn.length === catalog.balance.charms.worn;
    this.isProposing = habits.usesRitual && isFirst && isDue && !this.hasProposed && this.canSpareOffering();
  }

  /** Goes from a haven to the camp, and proposes the ritual. False if there is nothing to propose. */
  propose(): boolean {
    const { bot } = this;
    if (!this.isProposing || havenAt(bot.view, bot.view.me) === undefined) return false;
    if (!bot.goToHaven(CAMP_HAVEN)) return true;
    bot.act({ type: 'proposeRitual', bias: BIAS });
    this.hasProposed = true;
    this.isProposing = false;
    return true;
  }

  private canSpareOffering(): boolean {
    const { view } = this.bot;
    const { cost } = ritualTerms(view, BIAS);
    const pick = nextPickRecipe(view);
    return Object.keys(cost).every((item) => this.bot.stockOf(item) >= cost[item] && !(pick && item in pick.cost));
  }
}
