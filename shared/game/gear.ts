import { type Catalog, type ItemUse, itemUse } from '../content/catalog.ts';
import type { Items } from './things.ts';

export function bestRangedWeapon(catalog: Catalog, bag: Items): ItemUse<'ranged'> | undefined {
  let best: ItemUse<'ranged'> | undefined;
  for (const item of bag.keys()) {
    const weapon = itemUse(catalog, item, 'ranged');
    if (weapon !== undefined && weapon.damage > (best?.damage ?? 0)) best = weapon;
  }
  return best;
}

/** The food in a bag that comes nearest to healing just what is missing. */
export function bestFood(catalog: Catalog, bag: Items, missingHp: number): string | undefined {
  const misfit = (item: string): number => Math.abs((itemUse(catalog, item, 'food')?.heals ?? Infinity) - missingHp);
  return [...bag.keys()].filter((item) => misfit(item) < Infinity).sort((a, b) => misfit(a) - misfit(b))[0];
}
