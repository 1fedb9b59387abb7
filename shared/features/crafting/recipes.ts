import { type Catalog, itemUse } from '../../content/catalog.ts';
import type { Material } from '../../content/terrain-schema.ts';
import type { Cost } from '../../game/costs.ts';
import type { GameView } from '../../game/view.ts';
import type { Items } from '../../state/codecs.ts';
import type { Tool } from '../digging/content.ts';
import { bestOwnedTool, type Ground, pickBreaks } from '../digging/dig-rules.ts';
import type { Recipe } from './content.ts';

/** A pick's price is set by what cuts pay, so it is lower in a world of the first generator, which has no lodes. */
export function priceOf({ catalog, terrain }: Ground, { makes, cost }: Recipe): Cost {
  if (terrain.generator.genesis.generator > 1 || !catalog.tools.has(makes)) return cost;
  const share = (item: string): number => (catalog.ores.has(item) ? catalog.balance.crafting.pickShareWithoutLodes : 1);
  return Object.fromEntries(Object.entries(cost).map(([item, count]) => [item, Math.ceil(count * share(item))]));
}

/** The next better pick than `owned`, or the first pick if none is owned. */
export function toolAfter({ tools }: Catalog, owned: Tool | undefined): Tool | undefined {
  return [...tools.values()].find(({ tier }) => tier > (owned?.tier ?? -1));
}

/** The recipes worth showing: the next pick, and all else whose ingredients the crew has or can dig by now. */
export function recipesInReach(view: GameView): Recipe[] {
  const { catalog, terrain, me, stash } = view;
  const owned = bestOwnedTool(view);
  const nextTool = toolAfter(catalog, owned);
  const exotics = terrain.rituals > 0 ? [] : terrain.generator.genesis.exotics.map(({ material }) => material);
  const isInReach = (item: string): boolean => {
    const sources = catalog.content.materials.filter((material) => material.item === item);
    const isDiggable = (material: Material): boolean =>
      !exotics.includes(material.id) && (owned === undefined ? material.tier === 0 : pickBreaks(owned, material));
    return me.bag.has(item) || stash.has(item) || sources.length === 0 || sources.some(isDiggable);
  };
  return catalog.content.recipes.filter(({ makes, cost }) =>
    catalog.tools.has(makes) ? makes === nextTool?.id : Object.keys(cost).every(isInReach),
  );
}

/** What "store all" leaves in the bag: whatever has a use there, its weapons' ammunition, and the wick's and lanterns' fuel. */
export function isKeptInBag(catalog: Catalog, bag: Items, item: string): boolean {
  const fuels = [catalog.balance.wick.fuel, ...catalog.content.lanterns.byDepth.slice(0, 1).map(({ fuel }) => fuel)];
  return (
    catalog.items.get(item)?.use !== undefined ||
    fuels.some((fuel) => Object.hasOwn(fuel, item)) ||
    [...bag.keys()].some((carried) => itemUse(catalog, carried, 'ranged')?.ammo === item)
  );
}
