import { z } from 'zod';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { type JournalNote, journalActSchema } from '../../shared/protocol/journal.ts';
import { playerId, playerName, whole } from '../../shared/state/codecs.ts';
import { parseRecord, recordOf, type WorldRecord } from '../records.ts';

const oldJournal = z.object({
  player: playerId,
  name: playerName,
  entries: z.array(journalActSchema.extend({ tick: whole })),
});

/** Format 2 kept the journal in records, by ticks. Whoever stores the converted world stores these lines beside it. */
export function journalOfFormat2(records: readonly WorldRecord[]): (JournalNote & { playMsAgo: number })[] {
  const journals = records.filter(({ kind }) => kind === 'journal').map((record) => parseRecord(oldJournal, record));
  if (journals.length === 0) return [];
  const now = parseRecord(z.object({ tick: whole }), recordOf(records, 'core')).tick;
  return journals.flatMap(({ entries, ...who }) =>
    entries.map(({ tick, ...act }) => ({
      ...who,
      ...act,
      playMsAgo: Math.round(((now - tick) * 1000) / TICKS_PER_SECOND),
    })),
  );
}

export function fromFormat2(records: readonly WorldRecord[]): WorldRecord[] {
  return records.filter(({ kind }) => kind !== 'journal');
}
