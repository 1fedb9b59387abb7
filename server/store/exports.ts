import { UnreadableWorld } from '../save/records.ts';
import { packArchive } from './archive.ts';
import type { Store } from './store.ts';
import { upgraded } from './upgrade.ts';
import { readSnapshot, type StoredRecord } from './worlds.ts';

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
