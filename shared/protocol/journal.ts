import { z } from 'zod';
import { idOrNone, whole } from '../state/codecs.ts';

/** Each player has their own lines, so that nobody can crowd out what another did. */
export const MAX_JOURNAL_ENTRIES = 200;
/** Past this many players, the least recently written journal is dropped. */
export const MAX_JOURNALS = 128;
/** In place of a player's number, for what a machine spends by itself. */
export const MACHINE = 0;

/** One act in a journal. `took` and `spent` refer to items of the stash. */
export const journalActSchema = z.object({
  act: z.enum(['took', 'spent', 'tookUp', 'proposedRitual']),
  item: idOrNone,
  count: whole,
});
type JournalAct = z.output<typeof journalActSchema>;

/** Something that could harm the crew, as the rules note it. It gets its time when it is saved. */
export interface JournalNote extends JournalAct {
  player: number;
  name: string;
}

export interface JournalEntry extends JournalAct {
  /** The time of the last act that this entry sums up, in milliseconds since 1970. */
  atMs: number;
  /** False for a line from a world of format 2, which kept no clock time: it was at `atMs` or earlier. */
  isTimeKnown: boolean;
  /** The id of the last backup before the first of the acts, if there still is one. */
  backup: number | null;
}

/** What one player did, the oldest first. Only the owner and moderators get to see it. */
export interface Journal {
  player: number;
  name: string;
  entries: JournalEntry[];
}
