import type { Cost } from '../../game/costs.ts';
import type { GameView } from '../../game/view.ts';
import { ROCK_ROWS, rowOf } from '../../hex/tile.ts';

export interface RitualTerms {
  /** All tunnel in these rows fills, but for what is protected and a way to that and to each tunnel outside them. */
  fromRow: number;
  toRow: number;
  cost: Cost;
  /** How many rituals it counts as, toward exotic ore. */
  potency: number;
}

export function ritualTerms({ catalog, status }: Pick<GameView, 'catalog' | 'status'>, bias: number): RitualTerms {
  const { offering, restoredShare, deepPotency } = catalog.balance.ritual;
  const depth = rowOf(status.digFront) + 1;
  const rows = Math.max(1, Math.round(depth * restoredShare));
  return bias > 0
    ? { fromRow: depth - rows, toRow: ROCK_ROWS - 1, cost: offering, potency: deepPotency }
    : { fromRow: 0, toRow: rows - 1, cost: offering, potency: 1 };
}
