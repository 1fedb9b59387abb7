import { bestFood } from '../../../shared/features/health/food.ts';
import { spendable } from '../../../shared/game/costs.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { Context } from '../../engine/context.ts';
import type { ItemUseLook } from '../../engine/item-looks.ts';

export const foodItem: ItemUseLook<'food'> = {
  icon: { d: 'M2 13a10 9 0 0 1 20 0h-7l1 8H8l1-8z' },
  describe: (_catalog, { heals }) => `heals ${heals}`,
  inHand: null,
};

export function eatBestFood(context: Context): void {
  const { view } = context.session;
  const { catalog, me } = view;
  const item = bestFood(catalog, spendable(view, me), statsOf(catalog, me).maxHp - me.hp);
  if (item !== undefined) context.act({ type: 'eat', item });
  else if (bestFood(catalog, view.stash, 0) !== undefined)
    context.feed.say("The crew's food is in the stash, which you can reach in the wick's light.", 'bad');
  else context.feed.say('You have no food. Mushrooms hide in the rock, and enemies drop them.', 'bad');
}
