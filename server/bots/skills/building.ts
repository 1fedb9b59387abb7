import type { Tile } from '../../../shared/hex/tile.ts';
import type { BotBody } from '../bot-body.ts';

/** Builds an item on a tile, and first makes one if it has none. False if it cannot pay for that. */
export function build(bot: BotBody, item: string, tile: Tile): boolean {
  if (bot.canPay({ [item]: 1 })) {
    bot.act({ type: 'place', item, tile, side: 0 });
    return true;
  }
  const { recipes } = bot.view.catalog.content;
  const recipe = recipes.find(({ makes, anywhere, cost }) => makes === item && anywhere && bot.canPay(cost));
  if (recipe !== undefined) bot.act({ type: 'craft', recipe: recipe.id });
  return recipe !== undefined;
}

/**
 * Builds the best wall in the bag, or else the plainest: better ones are made of ore, which the next pick needs first.
 */
export function buildWall(bot: BotBody, tile: Tile): boolean {
  const { catalog, me } = bot.view;
  const walls = catalog.content.items.filter(({ use }) => use?.kind === 'wall');
  const wall = walls.findLast(({ id }) => me.bag.has(id)) ?? walls[0];
  return wall !== undefined && build(bot, wall.id, tile);
}
