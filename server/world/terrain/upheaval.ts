import type { Vote } from '../../../shared/features/ritual/state.ts';

export interface Collapse {
  kind: 'collapse';
  seed: number;
}

export interface Ritual {
  kind: 'ritual';
  vote: Vote;
}

/**
 * A fill too large for one tick. While one is due, `step` must not be called. It is never saved, so that the backup made
 * before it can be rolled back to without setting it off again.
 */
export type Upheaval = Collapse | Ritual;
