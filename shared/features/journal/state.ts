import { z } from 'zod';
import { idOrNone, playerId, playerName, whole } from '../../state/codecs.ts';

/** Each player has their own, so that nobody can crowd out what another did. */
export const MAX_JOURNAL_ENTRIES = 40;
/** Past this many players, the journal that was written in longest ago goes. */
export const MAX_JOURNALS = 128;

const entryCodec = z.object({
  act: z.enum(['took', 'tookUp', 'proposedRitual']),
  item: idOrNone,
  count: whole,
  /** Of the first and the last of the acts that it sums. */
  fromTick: whole,
  tick: whole,
});
export type JournalEntry = z.output<typeof entryCodec>;

/** What one player did that could harm the crew, the oldest first. Only the owner and moderators get to see it. */
export const journalCodec = z.object({
  player: playerId,
  name: playerName,
  entries: z.array(entryCodec).min(1).max(MAX_JOURNAL_ENTRIES),
});
export type Journal = z.output<typeof journalCodec>;
