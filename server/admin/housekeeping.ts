import type { ServerConfig } from '../config.ts';
import { messageOf } from '../plain-error.ts';
import type { StoredRecordings } from '../recording/stored-recordings.ts';
import { adviceForHost, missingMods } from '../room/missing-content.ts';
import {
  backUp,
  countDayDeleted,
  deleteAllBackups,
  deleteBackups,
  lastBackupTimes,
  listBackups,
} from '../store/backups.ts';
import type { Store, WorldBackup } from '../store/database.ts';
import { trimJournal } from '../store/journal.ts';
import { ADMIN_LEASE_HOLDER, Lease } from '../store/lease.ts';
import { trimEndedKeys } from '../store/members/ended-keys.ts';
import { listWorlds, type WorldRow } from '../store/worlds.ts';
import type { AdminContext } from './context.ts';
import { surplusBackups } from './retention.ts';

const TEST_WORLD_LIFE_MS = 10 * 60 * 1000;
const DAY_MS = 24 * 3600 * 1000;
const DELETED_WORLD_DAYS = 30;
const TIDY_EVERY_MS = 60_000;
/** A larger difference than this is a clock that jumped, and not drift between a cluster's clocks. */
const CLOCK_JUMP_MS = 60_000;

export interface BackupPlan {
  everyMs: number;
  maxBytes: number;
}

async function warnOfMissingMods({ store, mods, log }: AdminContext): Promise<void> {
  for (const row of await listWorlds(store)) {
    const missing = missingMods(row, mods).join(', ');
    if (missing !== '') log.warn({ world: row.id, cause: adviceForHost(row.id, missing) }, 'a world cannot be played');
  }
}

/** Tidies the store every minute. Returns a function that stops it. */
export function startHousekeeping(
  context: AdminContext,
  config: ServerConfig,
  recordings: StoredRecordings,
): () => void {
  const { store, log } = context;
  for (const warning of store.warnings) log.error(warning);
  // If the database fails here, each world says what it lacks when it is loaded.
  warnOfMissingMods(context).catch(() => {});
  void recordings.trim();
  const plan = { everyMs: config.backupMinutes * 60_000, maxBytes: config.backupMegabytes * 2 ** 20 };
  const complain = (error: unknown, world?: string): void =>
    log.error({ world, cause: messageOf(error) }, 'a scheduled backup failed');

  // One round at a time: on a slow disk they would pile up, and their backups overtake each other.
  let isTidying = false;
  async function round(): Promise<void> {
    if (isTidying) return;
    isTidying = true;
    await recordings.trim();
    await tidy(store, plan, complain).catch(complain);
    isTidying = false;
  }

  const timer = setInterval(round, Math.min(TIDY_EVERY_MS, plan.everyMs || Infinity)).unref();
  return () => clearInterval(timer);
}

/** Backs up the worlds that have changed, thins the backups and journals, and removes test worlds that were left behind. */
export async function tidy(
  store: Store,
  { everyMs, maxBytes }: BackupPlan,
  onError: (error: unknown, world: string) => void,
): Promise<void> {
  const nowMs = Date.now();
  const worlds = await listWorlds(store);
  const backups = await listBackups(store);
  const backedUp = new Set(backups.map(({ world }) => world));
  for (const { id, purpose, changed_at, backed_up_at } of worlds) {
    const hasNews = changed_at >= backed_up_at || !backedUp.has(id);
    // A time in the future comes from a clock that has since been put back, so it cannot be trusted.
    const isDue = backed_up_at > nowMs + CLOCK_JUMP_MS || (hasNews && nowMs - backed_up_at >= everyMs);
    try {
      if (purpose === 'test' && nowMs - changed_at > TEST_WORLD_LIFE_MS) await expire(store, id);
      if (Math.abs(nowMs - changed_at) < 2 * TIDY_EVERY_MS) await trimJournal(store, id);
      if (purpose !== 'test' && everyMs > 0 && isDue) await backUpOnce(store, id, backed_up_at);
    } catch (error) {
      onError(error, id);
    }
  }
  const living = new Set(worlds.map(({ id }) => id));
  await deleteBackups(store, surplusBackups(backups, living, maxBytes));
  await eraseDeletedWorlds(store, backups, living);
  await trimEndedKeys(store);
  await noteBackupAges(store, worlds);
}

/**
 * Erases the backups of worlds that were deleted long ago. A world that vanished without a deletion was lost with its
 * database, so its backups stay.
 */
async function eraseDeletedWorlds(store: Store, backups: WorldBackup[], living: ReadonlySet<string>): Promise<void> {
  const newest = new Map(backups.toReversed().map((backup) => [backup.world, backup]));
  for (const [world, backup] of newest) {
    if (living.has(world) || backup.reason !== 'deletion') continue;
    const days = await countDayDeleted(store, backup, Math.floor(Date.now() / DAY_MS));
    // Add one, since the count includes both the day of the deletion and a last day that has only just begun.
    if (days > DELETED_WORLD_DAYS + 1) await deleteAllBackups(store, world);
  }
}

/** Records how far behind the backups are. A world that has not changed since its last backup is never behind. */
async function noteBackupAges(store: Store, worlds: WorldRow[]): Promise<void> {
  const madeAt = await lastBackupTimes(store);
  const health = store.backupHealth;
  const behind = worlds
    .filter(({ id, purpose, changed_at }) => purpose !== 'test' && changed_at > (madeAt.get(id) ?? 0))
    .map(({ id, changed_at }) => madeAt.get(id) ?? Math.min(changed_at, health.behindSinceMs ?? Infinity));
  health.behindSinceMs = behind.length === 0 ? undefined : behind.reduce((a, b) => Math.min(a, b));
  health.lastMadeAtMs = [...madeAt.values()].reduce((a, b) => Math.max(a, b), 0);
}

async function expire(store: Store, world: string): Promise<void> {
  const lease = await Lease.take(store, world, ADMIN_LEASE_HOLDER);
  if (lease === undefined) return;
  await lease.deleteWorld().finally(() => lease.release());
  await deleteAllBackups(store, world);
}

/** Backs a world up. If several processes try at once, only the one whose claim succeeds makes the backup. */
async function backUpOnce(store: Store, world: string, lastAtMs: number): Promise<void> {
  const nowMs = Date.now();
  const row = store.main.query.updateTable('worlds').where('id', '=', world);
  const claim = await row.where('backed_up_at', '=', lastAtMs).set({ backed_up_at: nowMs }).executeTakeFirst();
  if (claim.numUpdatedRows === 0n) return;
  // A time of change that stayed in the future would make the world look changed at every round.
  await row
    .where('changed_at', '>', nowMs + CLOCK_JUMP_MS)
    .set({ changed_at: nowMs - 1 })
    .execute();
  await backUp(store, world, 'scheduled').catch(async (error) => {
    await row.set({ backed_up_at: lastAtMs }).execute();
    throw error;
  });
}
