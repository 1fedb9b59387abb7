import type { Charm } from '../features/charms/content.ts';
import type { Recipe } from '../features/crafting/content.ts';
import type { Tool } from '../features/digging/content.ts';
import type { EnemyKind } from '../features/enemies/content.ts';
import type { Balance } from './balance-schema.ts';
import type { Item } from './item-schema.ts';
import type { Content } from './schema.ts';

/** Content with its lists indexed by id. A saved world can hold an id that a content edit has since removed. */
export interface Catalog {
  readonly content: Content;
  readonly balance: Balance;
  readonly items: ReadonlyMap<string, Item>;
  /** In rising order of tier. */
  readonly tools: ReadonlyMap<string, Tool>;
  readonly recipes: ReadonlyMap<string, Recipe>;
  readonly enemies: ReadonlyMap<string, EnemyKind>;
  readonly charms: ReadonlyMap<string, Charm>;
  /** The ids of the items that ores yield. */
  readonly ores: ReadonlySet<string>;
}

export type ItemUse<Kind> = Extract<NonNullable<Item['use']>, { kind: Kind }>;

function byId<T extends { id: string }>(entries: readonly T[]): Map<string, T> {
  return new Map(entries.map((entry) => [entry.id, entry]));
}

export function createCatalog(content: Content): Catalog {
  return {
    content,
    balance: content.balance,
    items: byId(content.items),
    tools: byId(content.tools.toSorted((a, b) => a.tier - b.tier)),
    recipes: byId(content.recipes),
    enemies: byId(content.enemies),
    charms: byId(content.charms),
    ores: new Set(content.materials.flatMap(({ kind, item }) => (kind === 'ore' ? (item ?? []) : []))),
  };
}

/** The item's use, if that use is of the given kind. */
export function itemUse<Kind extends NonNullable<Item['use']>['kind']>(
  catalog: Catalog,
  item: string,
  kind: Kind,
): ItemUse<Kind> | undefined {
  const use = catalog.items.get(item)?.use;
  return use?.kind === kind ? (use as ItemUse<Kind>) : undefined;
}

export function itemName(catalog: Catalog, id: string): string {
  return (catalog.items.get(id) ?? catalog.tools.get(id))?.name ?? id;
}
