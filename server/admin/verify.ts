import type { Content } from '../../shared/content/schema.ts';
import { peopleIn } from '../../shared/features/companions/state.ts';
import type { SlicedJob } from '../../shared/sliced-job.ts';
import { counted } from '../../shared/wording.ts';
import { inSlices } from '../in-slices.ts';
import { type StoredRecord, UnreadableWorld } from '../records.ts';
import { adviceForHost, missingContent } from '../room/missing-content.ts';
import { upgrade } from '../save/formats.ts';
import { readWorld } from '../save/load.ts';
import { checkWorld } from '../step/invariants.ts';
import { findWorld, readSnapshot } from '../store/worlds.ts';
import { floodFromSurface } from '../world/terrain/connectivity.ts';
import type { World } from '../world/world.ts';
import type { AdminContext } from './context.ts';

/** What is wrong with a stored world, if anything, and the World if it can be read at all. */
export function* examine(content: Content, records: StoredRecord[]): SlicedJob<{ world?: World; faults: string[] }> {
  try {
    const world = yield* readWorld(content, yield* upgrade(records));
    world.connected = (yield* floodFromSurface(world.terrain.dug)).connected;
    // Which torches burn depends on the content too, so a load works it out anew.
    yield* world.wick.rebuild();
    return { world, faults: yield* checkWorld(world) };
  } catch (error) {
    if (error instanceof UnreadableWorld) return { faults: [error.message] };
    throw error;
  }
}

export interface WorldCheck {
  id: string;
  ok: boolean;
  faults: string[];
  /** Work that is half done, and is finished when the world is next loaded. */
  pending: string[];
}

/** Whether a server with this content would play the world. Undefined if there is no such world. */
export async function verifyWorld(
  { store, content, mods }: Pick<AdminContext, 'store' | 'content' | 'mods'>,
  id: string,
): Promise<WorldCheck | undefined> {
  const [row, snapshot] = await Promise.all([findWorld(store, id), readSnapshot(store, id)]);
  if (row === undefined || snapshot === undefined) return undefined;
  const { world, faults } = await inSlices(examine(content, snapshot.records));
  const missing = world && missingContent(world, row, mods);
  if (missing !== undefined) faults.push(adviceForHost(id, missing));
  if (row.fault !== '') faults.push(`it was stopped, because its ticks kept failing with ${JSON.stringify(row.fault)}`);
  const members = new Set(snapshot.members.map(({ player }) => player));
  const removed = (world ? peopleIn(world.players) : []).filter(({ id }) => !members.has(id)).length;
  const pending =
    removed === 0 ? [] : [`the things of ${counted(removed, 'removed member')} go to the stash at its next load`];
  return { id, ok: faults.length === 0, faults, pending };
}
