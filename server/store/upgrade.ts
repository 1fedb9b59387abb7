import type { Content } from '../../shared/content/schema.ts';
import { inSlices } from '../room/in-slices.ts';
import { convertRecords } from '../save/formats.ts';
import { loadWorld } from '../save/load.ts';
import { finish, type Work } from '../world/work.ts';
import type { World } from '../world/world.ts';
import { backUp } from './backups.ts';
import type { Lease } from './lease.ts';
import type { Store } from './store.ts';
import { readSnapshot, type StoredRecord, verified, withChecksum } from './worlds.ts';

/** Stored records in the present format: the same array, if they are in it already. Throws `UnreadableWorld`. */
export function* upgrade(records: StoredRecord[]): Work<StoredRecord[]> {
  const converted = convertRecords(yield* verified(records));
  // Most records pass through a converter as they are, checksum and all.
  return converted?.map((record) => ('crc' in record ? (record as StoredRecord) : withChecksum(record))) ?? records;
}

export function upgraded(records: StoredRecord[]): StoredRecord[] {
  return finish(upgrade(records));
}

/**
 * Loads a world to be played. One of an older format is first backed up, and then replaced whole, version and all, so
 * that no save ever mixes two formats. One that does not load is left as it is.
 */
export async function openWorld(store: Store, content: Content, lease: Lease): Promise<World> {
  const snapshot = await readSnapshot(store, lease.world);
  const records = await inSlices(upgrade(snapshot?.records ?? []));
  const world = await inSlices(loadWorld(content, records));
  if (snapshot !== undefined && records !== snapshot.records) {
    await backUp(store, lease.world, 'upgrade');
    await lease.replace(records, snapshot.world.tiles_dug);
  }
  return world;
}
