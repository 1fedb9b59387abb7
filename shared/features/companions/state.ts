import { MAX_PLAYER_NUMBER } from '../../protocol/limits.ts';

/**
 * The companions, in the order in which they are called. They have the highest player numbers, which no member is
 * given.
 */
export const COMPANIONS = ['Tock', 'Sprocket', 'Whirr'].map((name, index) => ({ name, id: MAX_PLAYER_NUMBER - index }));

/** What a companion is about to do. The page has words for each. */
export const ERRANDS = [
  'follow',
  'farSide',
  'yourCut',
  'relight',
  'revive',
  'fight',
  'dig',
  'guard',
  'cannot',
  'catchUp',
] as const;
export type Errand = (typeof ERRANDS)[number];

export function peopleIn<Mate extends { isCompanion: boolean }>(players: { values(): Iterable<Mate> }): Mate[] {
  return [...players.values()].filter(({ isCompanion }) => !isCompanion);
}
