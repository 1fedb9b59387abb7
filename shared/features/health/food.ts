import { type Catalog, itemUse } from '../../content/catalog.ts';
import type { Items } from '../../state/codecs.ts';

/** The food among these items that comes nearest to healing just what is missing. */
export function bestFood(catalog: Catalog, items: Items, missingHp: number): string | undefined {
  const misfit = (item: string): number => Math.abs((itemUse(catalog, item, 'food')?.heals ?? Infinity) - missingHp);
  return [...items.keys()].filter((item) => misfit(item) < Infinity).sort((a, b) => misfit(a) - misfit(b))[0];
}
