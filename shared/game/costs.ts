import type { Catalog } from '../content/catalog.ts';
import type { Content } from '../content/schema.ts';
import { rowOf } from '../hex/tile.ts';
import type { Level } from '../worldgen/level.ts';
import { Lantern } from '../zones/zone-grid.ts';
import { havenAt } from './places.ts';
import type { Items, Self } from './things.ts';
import type { GameView } from './view.ts';

/** Counted items as content files write them. */
export type Cost = Readonly<Record<string, number>>;

type Lanterns = Content['lanterns'];

/** What a player pays from: the bag first, then the stash while they are at a haven. */
export function pursesOf<T extends Items>(
  view: Pick<GameView, 'terrain' | 'lanterns'> & { stash: T },
  player: Self & { bag: T },
): T[] {
  return havenAt(view, player) === undefined ? [player.bag] : [player.bag, view.stash];
}

/** The part of a cost that the purses do not cover together, or undefined if they cover it all. */
export function shortfall(cost: Cost, purses: readonly Items[]): Cost | undefined {
  const missing = Object.entries(cost)
    .map(([item, count]) => [item, purses.reduce((left, purse) => left - (purse.get(item) ?? 0), count)] as const)
    .filter(([, count]) => count > 0);
  return missing.length > 0 ? Object.fromEntries(missing) : undefined;
}

/** A hub's fuel, stand and reward. */
export function lanternTerms(
  catalog: Catalog,
  level: Level,
  hub: number,
): Lanterns['heart'] | Lanterns['byDepth'][number] {
  const { heart, byDepth } = catalog.content.lanterns;
  if (hub === level.heart) return heart;
  return byDepth.findLast((terms) => terms.fromRow <= rowOf(level.hubs[hub].tile)) ?? byDepth[0];
}

/** The bands, by index, that still need a lit lantern before the Heart can be kindled. */
export function bandsBeforeHeart(level: Level, lanterns: ArrayLike<number>): number[] {
  const bands = new Set(level.hubs.map((hub) => hub.band));
  level.hubs.forEach((hub, index) => {
    if (index === level.heart || lanterns[index] === Lantern.lit) bands.delete(hub.band);
  });
  return [...bands];
}
