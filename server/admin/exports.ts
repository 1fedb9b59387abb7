import { Refused } from '../../shared/protocol/refusals.ts';
import { inSlices } from '../in-slices.ts';
import { exportRecording } from '../recording/stored-recordings.ts';
import { UnreadableWorld } from '../records.ts';
import { upgradeSnapshot } from '../room/upgrade-snapshot.ts';
import { packArchive } from '../store/archive.ts';
import type { Store } from '../store/database.ts';
import { readSnapshot } from '../store/worlds.ts';
import type { AdminContext } from './context.ts';

/** A world's recording as a file, including the play up to this moment. */
export async function downloadRecording({ store, directory }: AdminContext, id: string): Promise<Buffer> {
  await directory.visit(id, { type: 'flush-recording' });
  const file = await exportRecording(store, id);
  if (file === undefined) throw new Refused('not-found', 'This world has no recording.');
  return file;
}

/**
 * A world's export, or undefined if there is no such world. A damaged world is exported as it is, so that it can be
 * repaired.
 */
export async function exportWorld(store: Store, id: string): Promise<Buffer | undefined> {
  const snapshot = await readSnapshot(store, id);
  if (snapshot === undefined) return undefined;
  const upgraded = await inSlices(upgradeSnapshot(snapshot)).catch((error) =>
    error instanceof UnreadableWorld ? snapshot : Promise.reject(error),
  );
  return packArchive(upgraded);
}
