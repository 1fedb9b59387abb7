import { bestFood } from '../../../shared/features/health/food.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { Shell } from '../../app/shell.ts';
import type { ItemUseLook } from '../../app/tables/item-uses.ts';

export const foodItem: ItemUseLook<'food'> = {
  icon: { d: 'M2 13a10 9 0 0 1 20 0h-7l1 8H8l1-8z' },
  describe: (_catalog, { heals }) => `heals ${heals}`,
  inHand: null,
};

export function eatBestFood(shell: Shell): void {
  const { catalog, me } = shell.session.view;
  const item = bestFood(catalog, me.bag, statsOf(catalog, me).maxHp - me.hp);
  if (item === undefined) shell.feed.say('You have no food. Mushrooms hide in the rock, and enemies drop them.', 'bad');
  else shell.act({ type: 'eat', item });
}
