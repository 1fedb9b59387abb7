import { type StoredRecord, UnreadableWorld } from '../records.ts';
import { upgraded } from '../save/formats.ts';
import { packArchive } from '../store/archive.ts';
import type { Store } from '../store/database.ts';
import { readSnapshot } from '../store/worlds.ts';

/** A damaged world is exported as it is, since that may be the way to mend it. */
function upgradedIfSound(records: StoredRecord[]): StoredRecord[] {
  try {
    return upgraded(records);
  } catch (error) {
    if (error instanceof UnreadableWorld) return records;
    throw error;
  }
}

/** Undefined if there is no such world. */
export async function exportWorld(store: Store, id: string): Promise<Buffer | undefined> {
  const snapshot = await readSnapshot(store, id);
  return snapshot && packArchive({ ...snapshot, records: upgradedIfSound(snapshot.records) });
}
