import { type Havens, havenAt } from '../features/travel/havens.ts';
import type { Items } from '../state/codecs.ts';
import type { Self } from './player.ts';

/** Counted items as content files write them. */
export type Cost = Readonly<Record<string, number>>;

/** What a player pays from: the bag first, then the stash while they are at a haven or in the wick's light. A companion has only its bag. */
export function pursesOf<T extends Items>(view: Havens & { stash: T }, player: Self & { bag: T }): T[] {
  const reachesStash = !player.isCompanion && (player.light === 'lit' || havenAt(view, player) !== undefined);
  return reachesStash ? [player.bag, view.stash] : [player.bag];
}

export function countIn(purses: readonly Items[], item: string): number {
  return purses.reduce((sum, purse) => sum + (purse.get(item) ?? 0), 0);
}

/** The part of a cost that the purses do not cover together, or undefined if they cover it all. */
export function shortfall(cost: Cost, purses: readonly Items[]): Cost | undefined {
  const missing = Object.entries(cost)
    .map(([item, count]) => [item, count - countIn(purses, item)] as const)
    .filter(([, count]) => count > 0);
  return missing.length > 0 ? Object.fromEntries(missing) : undefined;
}

export function sumOf(...piles: Cost[]): Cost {
  const sum = new Map<string, number>();
  for (const [item, count] of piles.flatMap((pile) => Object.entries(pile)))
    sum.set(item, (sum.get(item) ?? 0) + count);
  return Object.fromEntries(sum);
}

/** All that a player can pay with where they stand. */
export function spendable(view: Havens & { stash: Items }, player: Self): Items {
  return new Map(Object.entries(sumOf(...pursesOf(view, player).map((purse) => Object.fromEntries(purse)))));
}
