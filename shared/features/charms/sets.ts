import type { Catalog } from '../../content/catalog.ts';
import { FAMILIES, type Family, type Power } from './content.ts';

export function countOfFamily({ charms }: Catalog, ids: readonly string[], family: Family): number {
  return ids.filter((id) => charms.get(id)?.family === family).length;
}

/** The power of each family of which a whole set is worn. */
export function powersOf(catalog: Catalog, worn: readonly string[]): Power[] {
  const { setSize, powers } = catalog.balance.charms;
  return FAMILIES.filter((family) => countOfFamily(catalog, worn, family) >= setSize).map((family) => powers[family]);
}
