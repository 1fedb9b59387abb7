import type { SlicedJob } from '../../shared/sliced-job.ts';
import { UnreadableWorld, type WorldRecord } from '../records.ts';
import { upgrade } from '../save/formats.ts';
import { journalOfFormat2 } from '../save/from-format-2.ts';
import { type JournalLine, UNKNOWN_TIME } from '../store/journal.ts';
import type { Snapshot } from '../store/worlds.ts';

/** The journal that records of format 2 hold, as rows. Empty for any other format, and if it cannot be read. */
export function oldJournalLines(records: readonly WorldRecord[]): JournalLine[] {
  const nowMs = Date.now();
  try {
    return journalOfFormat2(records).map(({ playMsAgo, ...note }, index) => ({
      ...note,
      at: nowMs - playMsAgo,
      period: index,
      after_backup: UNKNOWN_TIME,
    }));
  } catch (error) {
    if (error instanceof UnreadableWorld) return [];
    throw error;
  }
}

/** A stored world in the present format: the same object, if it is in it already. Throws `UnreadableWorld`. */
export function* upgradeSnapshot(snapshot: Snapshot): SlicedJob<Snapshot> {
  const records = yield* upgrade(snapshot.records);
  if (records === snapshot.records) return snapshot;
  return { ...snapshot, records, journal: [...oldJournalLines(snapshot.records), ...(snapshot.journal ?? [])] };
}
