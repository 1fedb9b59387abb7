import type { Family } from '../../shared/features/charms/content.ts';

export const STYLES = ['careful', 'person', 'careless'] as const;
export type Style = (typeof STYLES)[number];

/** How well a bot plays. Switching one habit off shows what it is worth. */
export interface Habits {
  /** Whether the bot cuts lodes loose, singly and in groups. Otherwise it chips their ore out. */
  plansCuts: boolean;
  /** Whether the bot relights the wick as soon as it is in the dark. Otherwise it does so only when it must. */
  tendsWick: boolean;
  keepsNear: boolean;
  heedsWarnings: boolean;
  /** How long the bot takes to answer a warning, or to pick another enemy. */
  reactionSeconds: number;
  /** The quickest and the slowest answer to a warning, as shares of that median. */
  reactionShares: [least: number, most: number];
  /**
   * The share of lone warnings that the bot never notices. Each further warning nearby adds a quarter as much again.
   */
  overlooks: number;
  /** The most that the bot's aim is off, in turns of a circle. */
  aimError: number;
  /** The bot's round trip to the server in a simulation. */
  latencyMs: number;
  usesSling: boolean;
  usesWalls: boolean;
  usesExcavator: boolean;
  usesRitual: boolean;
  /** The bot's ways never lead through ore or a chest, which it leaves to others. */
  leavesFinds: boolean;
  /** The work that the bot's planning may take in one tick: see `Budget`. */
  workPerTick: number;
  /** The charms that the bot drafts and wears before any others, or none at all. */
  charms: Family | 'best' | 'none';
}

const careful: Habits = {
  plansCuts: true,
  tendsWick: true,
  keepsNear: true,
  heedsWarnings: true,
  reactionSeconds: 0.3,
  reactionShares: [1, 1],
  overlooks: 0,
  aimError: 0,
  latencyMs: 0,
  usesSling: true,
  usesWalls: true,
  usesExcavator: true,
  usesRitual: true,
  leavesFinds: false,
  workPerTick: Infinity,
  charms: 'best',
};

export const COMPANION_HABITS: Habits = { ...careful, usesWalls: false, leavesFinds: true, workPerTick: 200 };

export const HABITS: Record<Style, Habits> = {
  careful,
  // These limits are assumptions, to be replaced by what recordings of real play show.
  person: {
    ...careful,
    reactionSeconds: 0.45,
    reactionShares: [300 / 450, 800 / 450],
    overlooks: 0.1,
    aimError: 15 / 360,
    latencyMs: 100,
  },
  careless: { ...careful, plansCuts: false, tendsWick: false, keepsNear: false, heedsWarnings: false },
};
