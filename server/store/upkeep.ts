import { randomInt } from 'node:crypto';
import type { Content } from '../../shared/content/schema.ts';
import type { WorldOptions } from '../../shared/game/view.ts';
import { optionsSchema } from '../../shared/protocol/actions.ts';
import { readWorld } from '../save/load.ts';
import { UnreadableWorld } from '../save/records.ts';
import { saveWorld } from '../save/save.ts';
import { floodFromSurface } from '../world/connectivity.ts';
import { checkWorld } from '../world/invariants.ts';
import type { Work } from '../world/work.ts';
import { createWorld } from '../world/world.ts';
import { backUp, deleteBackups, listBackups, surplusBackups } from './backups.ts';
import { Lease } from './lease.ts';
import type { Store } from './store.ts';
import { listWorlds, type StoredRecord, verified, withChecksum } from './worlds.ts';

/** The holder of a world that is being reset, rolled back or deleted. */
export const UPKEEP = 'upkeep';
const TEST_WORLD_LIFE_MS = 10 * 60 * 1000;

/** The records of a world that nobody has played yet. */
export function freshRecords(
  content: Content,
  seed = randomInt(2 ** 32),
  options?: Partial<WorldOptions>,
): StoredRecord[] {
  return saveWorld(createWorld(content, { seed, secret: randomInt(2 ** 32), options })).map(withChecksum);
}

/** The owner's choices, which a reset keeps. Undefined if they cannot be read. */
export function storedOptions(records: StoredRecord[]): WorldOptions | undefined {
  try {
    return optionsSchema.parse(
      JSON.parse(new TextDecoder().decode(records.find(({ kind }) => kind === 'core')?.data)).status.options,
    );
  } catch {
    return undefined;
  }
}

/** What is wrong with a stored world: nothing, if the list is empty. */
export function* faultsOf(content: Content, records: StoredRecord[]): Work<string[]> {
  try {
    const world = yield* readWorld(content, verified(records));
    world.connected = (yield* floodFromSurface(world.terrain.dug)).connected;
    return yield* checkWorld(world);
  } catch (error) {
    if (error instanceof UnreadableWorld) return [error.message];
    throw error;
  }
}

export interface BackupPlan {
  everyMs: number;
  maxBytes: number;
}

/** Backs up the worlds that have changed, thins the backups, and removes test worlds that were left behind. */
export async function tidy(
  store: Store,
  { everyMs, maxBytes }: BackupPlan,
  onError: (error: unknown, world: string) => void,
): Promise<void> {
  const nowMs = Date.now();
  const worlds = await listWorlds(store);
  for (const { id, purpose, changed_at, backed_up_at } of worlds) {
    try {
      if (purpose === 'test' && nowMs - changed_at > TEST_WORLD_LIFE_MS) await expire(store, id);
      const isDue = everyMs > 0 && purpose !== 'test' && changed_at >= backed_up_at && nowMs - backed_up_at >= everyMs;
      if (isDue) await backUpOnce(store, id, backed_up_at);
    } catch (error) {
      onError(error, id);
    }
  }
  const living = new Set(worlds.map(({ id }) => id));
  await deleteBackups(store, surplusBackups(await listBackups(store), living, nowMs, maxBytes));
}

async function expire(store: Store, world: string): Promise<void> {
  const lease = await Lease.take(store, world, UPKEEP);
  await lease?.deleteWorld().finally(() => lease.release());
}

/** Of several processes, the one whose claim goes through makes the backup. */
async function backUpOnce(store: Store, world: string, lastAtMs: number): Promise<void> {
  const row = store.main.query.updateTable('worlds').where('id', '=', world);
  const claim = await row.where('backed_up_at', '=', lastAtMs).set({ backed_up_at: Date.now() }).executeTakeFirst();
  if (claim.numUpdatedRows === 0n) return;
  await backUp(store, world, 'scheduled').catch(async (error) => {
    await row.set({ backed_up_at: lastAtMs }).execute();
    throw error;
  });
}
