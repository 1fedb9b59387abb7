import { isBurning } from '../../shared/features/wick/light.ts';
import { NO_TILE, offsetsWithin, type Tile } from '../../shared/hex/tile.ts';
import type { Digger } from './digger.ts';

/** A torch that it sets takes a moment to show, so it believes in the dark only after this long. */
const DARK_TICKS = 20;
const TORCH_SIGHT = offsetsWithin(16);

export function isInTheDark({ darkTicks }: Digger): boolean {
  return darkTicks >= DARK_TICKS;
}

/** The nearest snuffed torch within so many tiles that `accepts`, or `NO_TILE`. */
export function nearestBreak(digger: Digger, withinTiles: number, accepts = (_: Tile): boolean => true): Tile {
  let [nearest, least] = [NO_TILE, withinTiles];
  for (const tile of digger.view.status.breaks) {
    const tiles = digger.tilesTo(tile);
    if (tiles < least && accepts(tile)) [nearest, least] = [tile, tiles];
  }
  return nearest;
}

/** Walks to the nearest break, which a touch relights. False if none is that near. */
export function mendBreak(digger: Digger, withinTiles: number): boolean {
  const tile = nearestBreak(digger, withinTiles);
  return tile !== NO_TILE && digger.walkTo(tile);
}

/** The nearest burning torch on the screen, or `NO_TILE`. */
export function nearestFlame({ view, here }: Digger): Tile {
  const offset = TORCH_SIGHT.find((step) => isBurning(view.fixtures.get(here + step)));
  return offset === undefined ? NO_TILE : here + offset;
}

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
