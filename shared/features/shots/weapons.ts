import { type Catalog, type ItemUse, itemUse } from '../../content/catalog.ts';
import type { Self } from '../../game/player.ts';
import type { Items } from '../../state/codecs.ts';

/** The ranged weapon that a player holds or, when they hold none, the best in their bag. */
export function weaponOf(catalog: Catalog, { held, bag }: Self): ItemUse<'ranged'> | undefined {
  return (bag.has(held) ? itemUse(catalog, held, 'ranged') : undefined) ?? bestRangedWeapon(catalog, bag);
}

function bestRangedWeapon(catalog: Catalog, bag: Items): ItemUse<'ranged'> | undefined {
  let best: ItemUse<'ranged'> | undefined;
  for (const item of bag.keys()) {
    const weapon = itemUse(catalog, item, 'ranged');
    if (weapon !== undefined && weapon.damage > (best?.damage ?? 0)) best = weapon;
  }
  return best;
}
