import { inSlices } from '../in-slices.ts';
import { messageOf } from '../plain-error.ts';
import { resolveUpheaval } from '../step/upheaval.ts';
import { backUp } from '../store/backups.ts';
import type { RoomParts } from './world-room.ts';

/** Carries out a collapse or a ritual while the World is paused. False if it was called off for want of a backup. */
export async function runUpheaval(parts: RoomParts, kind: 'collapse' | 'ritual'): Promise<boolean> {
  const { world, publisher, autosave, connections, log } = parts;
  publisher.publishUpheaval(true);
  const failure = await backUpFirst(parts, kind);
  if (failure === undefined) await inSlices(resolveUpheaval(world));
  else {
    log.error({ cause: failure }, `called a ${kind} off, because no backup could be made`);
    connections.announce({ type: 'upheavalCancelled', kind });
  }
  world.upheaval = null;
  publisher.publishUpheaval(false);
  await autosave.saveInSlices();
  return failure === undefined;
}

/** Gives what went wrong, if anything. */
async function backUpFirst(
  { host, lease, autosave }: RoomParts,
  kind: 'collapse' | 'ritual',
): Promise<string | undefined> {
  await autosave.saveInSlices();
  if (!(await autosave.saver.flush())) return 'the world cannot be saved';
  return backUp(host.store, lease.world, kind).then((backup) => (backup ? undefined : 'the world is gone'), messageOf);
}
