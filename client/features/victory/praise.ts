// The title and the figures that each player gets on the victory panel.

import type { CrewRecord } from '../../../shared/game/player.ts';
import { counted } from '../../../shared/wording.ts';

type PlayerDeeds = CrewRecord['players'][number];

/** Downs and falls are left out: the record ranks nobody by them. */
const DEEDS: { deed: Exclude<keyof PlayerDeeds, 'name'>; title: string; words(count: number): string }[] = [
  { deed: 'revives', title: 'Lifesaver', words: (count) => counted(count, 'revive') },
  { deed: 'relights', title: 'Flame keeper', words: (count) => counted(count, 'relight') },
  { deed: 'cuts', title: 'Rock cutter', words: (count) => counted(count, 'cut') },
  { deed: 'kills', title: 'Defender', words: (count) => `${count} slain` },
  { deed: 'tilesDug', title: 'Tunneller', words: (count) => `${counted(count, 'tile')} dug` },
];

/**
 * A player's title, for the deed in which they had their largest share of the crew's total, and their deeds with that
 * one first.
 */
export function praiseOf(crew: CrewRecord, digger: PlayerDeeds): { title: string; deeds: string[] } {
  const shareOf = ({ deed }: (typeof DEEDS)[number]): number => digger[deed] / Math.max(1, crew[deed]);
  const done = DEEDS.filter(({ deed }) => digger[deed] > 0).sort((a, b) => shareOf(b) - shareOf(a));
  return { title: done.at(0)?.title ?? 'Good company', deeds: done.map(({ deed, words }) => words(digger[deed])) };
}
