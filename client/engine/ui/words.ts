import { type Catalog, itemName } from '../../../shared/content/catalog.ts';
import type { Cost } from '../../../shared/game/costs.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';

/** Ticks as seconds, rounded up, so that a countdown shows zero only when it is over. */
export function wholeSeconds(ticks: number): number {
  return Math.ceil(ticks / TICKS_PER_SECOND);
}

/** Items in words, such as "12 Coal and 3 Tin". */
export function listItems(catalog: Catalog, items: Cost): string {
  const parts = Object.entries(items).map(([item, count]) => `${count} ${itemName(catalog, item)}`);
  return new Intl.ListFormat('en-GB').format(parts);
}
