import type { Difficulty } from '../content/balance-schema.ts';
import type { GameView } from './view.ts';

/** A world whose difficulty came from a mod that is gone plays on normal. */
export function difficultyOf({ catalog, status }: Pick<GameView, 'catalog' | 'status'>): Difficulty {
  const { difficulty } = catalog.balance;
  return Object.hasOwn(difficulty, status.options.difficulty)
    ? difficulty[status.options.difficulty]
    : difficulty.normal;
}
