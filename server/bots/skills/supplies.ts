// How a bot looks after itself: eating, repairing its pick, and buying picks and gear.

import { itemUse } from '../../../shared/content/catalog.ts';
import type { Recipe } from '../../../shared/features/crafting/content.ts';
import { priceOf } from '../../../shared/features/crafting/recipes.ts';
import { bestOwnedTool } from '../../../shared/features/digging/dig-rules.ts';
import { bestFood } from '../../../shared/features/health/food.ts';
import { bestRangedWeapon } from '../../../shared/features/shots/weapons.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import type { Cost } from '../../../shared/game/costs.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { BotBody } from '../bot-body.ts';

/** The bot repairs its pick below this durability. */
const WORN = 20;
/** The bot keeps this many of each meal that it can make, and this much of the wick's fuel. */
const MEALS = 3;
const FUEL_RESERVE = 70;

export function nextPickRecipe(view: GameView): Recipe | undefined {
  const owned = bestOwnedTool(view);
  const tool = [...view.catalog.tools.values()].find(({ tier }) => tier > (owned?.tier ?? -1));
  return view.catalog.content.recipes.find(({ makes }) => makes === tool?.id);
}

/** The recipes for the gear that the bot would like to carry, the later and better ones first. */
export function gearWanted({ view, habits }: BotBody): Recipe[] {
  const { catalog, me } = view;
  const isWanted = ({ makes }: Recipe): boolean => {
    const use = catalog.items.get(makes)?.use;
    const owned = me.bag.get(makes) ?? 0;
    if (use?.kind === 'ranged')
      return habits.usesSling && use.damage > (bestRangedWeapon(catalog, me.bag)?.damage ?? 0);
    if (use?.kind === 'excavator') return habits.usesExcavator && owned === 0;
    return use?.kind === 'food' && owned < MEALS;
  };
  return catalog.content.recipes.filter(isWanted).reverse();
}

/** The ores that are worth a short detour: for the next pick, the wick, gear and charms. */
export function oresWanted(bot: BotBody): string[] {
  const { view, habits } = bot;
  const { catalog, me } = view;
  const pick = nextPickRecipe(view);
  const hasWeakCharm = habits.charms !== 'none' && me.worn.some((id) => !me.strengthened.includes(id));
  const costs: Cost[] = [
    pick === undefined ? {} : priceOf(view, pick),
    ...Object.keys(catalog.balance.wick.fuel).map((item) => ({ [item]: FUEL_RESERVE })),
    ...gearWanted(bot).map(({ cost }) => cost),
    habits.usesRitual && view.terrain.rituals === 0 ? catalog.balance.ritual.offering : {},
    ...(hasWeakCharm ? catalog.balance.charms.strengthening.map(({ item, count }) => ({ [item]: count })) : []),
  ];
  const lacking = costs.flatMap((cost) => Object.keys(cost).filter((item) => bot.stockOf(item) < cost[item]));
  return [...new Set(lacking)].filter((item) => catalog.ores.has(item));
}

/** Eats a meal that would not be wasted, or any meal when the bot is badly hurt. */
export function eat(bot: BotBody): void {
  const { view, stats } = bot;
  const { catalog, me } = view;
  const missingHp = stats.maxHp - me.hp;
  if (me.hp > 0.6 * stats.maxHp || view.tick < me.hungryTick || me.meal !== '') return;
  const item = bestFood(catalog, me.bag, missingHp);
  if (item === undefined) return;
  if (missingHp > me.hp || (itemUse(catalog, item, 'food')?.heals ?? 0) <= missingHp) bot.act({ type: 'eat', item });
}

export function repairPick(bot: BotBody): void {
  const tool = bestOwnedTool(bot.view);
  if (tool !== undefined && (bot.view.me.picks.get(tool.id) ?? 0) < WORN && bot.canPay(tool.repair))
    bot.act({ type: 'repairPick', tool: tool.id });
}

/** Buys the next pick, or else gear, at a haven. True while the bot has business there. */
export function shop(bot: BotBody): boolean {
  const { view } = bot;
  if (havenAt(view, view.me) === undefined) return false;
  const pick = nextPickRecipe(view);
  const recipe = [...(pick ? [pick] : []), ...gearWanted(bot)].find((each) => bot.canPay(priceOf(view, each)));
  if (recipe !== undefined) bot.act({ type: 'craft', recipe: recipe.id });
  const tool = bestOwnedTool(view);
  return recipe !== undefined || (tool !== undefined && (view.me.picks.get(tool.id) ?? 0) < tool.durability / 4);
}
