// What a ritual costs, and which rows it fills.

import type { Cost } from '../../game/costs.ts';
import type { GameView } from '../../game/view.ts';
import { ROCK_ROWS, rowOf } from '../../hex/tile.ts';

export interface RitualTerms {
  /**
   * The ritual fills every tunnel in these rows, except protected places, and the paths to them and to tunnels outside
   * the rows.
   */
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
