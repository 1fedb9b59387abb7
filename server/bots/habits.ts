import type { Family } from '../../shared/features/charms/content.ts';

export const STYLES = ['careful', 'careless'] as const;
export type Style = (typeof STYLES)[number];

/** What a bot troubles to do. Switching one off shows what it is worth. */
export interface Habits {
  /** It rings lodes, and groups of them. Else it chips their ore out. */
  plansCuts: boolean;
  /** It relights the wick as soon as it is in the dark. Else it does so only when it cannot go on without. */
  tendsWick: boolean;
  keepsNear: boolean;
  heedsWarnings: boolean;
  /** How long it takes to answer a warning, or to pick another enemy. */
  reactionSeconds: number;
  usesSling: boolean;
  usesWalls: boolean;
  usesExcavator: boolean;
  usesRitual: boolean;
  /** The charms that it drafts and wears before any others, or none at all. */
  charms: Family | 'best' | 'none';
}

const careful: Habits = {
  plansCuts: true,
  tendsWick: true,
  keepsNear: true,
  heedsWarnings: true,
  reactionSeconds: 0.3,
  usesSling: true,
  usesWalls: true,
  usesExcavator: true,
  usesRitual: true,
  charms: 'best',
};

export const HABITS: Record<Style, Habits> = {
  careful,
  careless: { ...careful, plansCuts: false, tendsWick: false, keepsNear: false, heedsWarnings: false },
};
