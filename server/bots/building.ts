import type { Tile } from '../../shared/hex/tile.ts';
import type { Digger } from './digger.ts';

/** Builds an item on a tile, and first makes one if it has none. False if it cannot pay for that. */
export function build(digger: Digger, item: string, tile: Tile): boolean {
  if (digger.canPay({ [item]: 1 })) {
    digger.act({ type: 'place', item, tile, side: 0 });
    return true;
  }
  const { recipes } = digger.view.catalog.content;
  const recipe = recipes.find(({ makes, anywhere, cost }) => makes === item && anywhere && digger.canPay(cost));
  if (recipe !== undefined) digger.act({ type: 'craft', recipe: recipe.id });
  return recipe !== undefined;
}

/**
 * Builds the best wall in the bag, or else the plainest: better ones are made of ore, which the next pick needs first.
 */
export function buildWall(digger: Digger, tile: Tile): boolean {
  const { catalog, me } = digger.view;
  const walls = catalog.content.items.filter(({ use }) => use?.kind === 'wall');
  const wall = walls.findLast(({ id }) => me.bag.has(id)) ?? walls[0];
  return wall !== undefined && build(digger, wall.id, tile);
}
