import type { Backup } from '../../shared/protocol/api.ts';
import { packArchive, unpackArchive } from './archive.ts';
import { newestBackupId } from './backup-ids.ts';
import type { Store } from './database.ts';
import { statement, type WorldBackup } from './database.ts';
import { readSnapshot, type Snapshot } from './worlds.ts';

/**
 * Backs a world up, or gives undefined if there is none. `read` supplies the snapshot, if it is not the world as
 * stored.
 */
export async function backUp(
  store: Store,
  world: string,
  reason: Backup['reason'],
  read = (): Promise<Snapshot | undefined> => readSnapshot(store, world),
): Promise<WorldBackup | undefined> {
  const health = store.backupHealth;
  try {
    const backup = await insertBackup(store, world, reason, read);
    if (backup === undefined) return undefined;
    Object.assign(health, { isFailing: false, lastMadeAtMs: backup.atMs });
    store.onBackup?.(backup);
    return backup;
  } catch (error) {
    Object.assign(health, { isFailing: true, failures: health.failures + 1 });
    throw error;
  }
}

/**
 * Stores a backup. Its id is the time, raised if need be above the world's last id, and is chosen before the world is
 * read. So the highest id has the latest state, whatever the clock has done and however backups overlap.
 */
async function insertBackup(
  { vault }: Store,
  world: string,
  reason: Backup['reason'],
  read: () => Promise<Snapshot | undefined>,
): Promise<WorldBackup | undefined> {
  for (;;) {
    const lastId = await newestBackupId(vault, world);
    const atMs = Date.now();
    const id = Math.max(atMs, lastId + 1);
    const snapshot = await read();
    if (snapshot === undefined) return undefined;
    const data = await packArchive(snapshot);
    const tilesDug = snapshot.world.tiles_dug;
    const { numInsertedOrUpdatedRows } = await vault.query
      .insertInto('backups')
      .values({ world, id, made_at: atMs, reason, tiles_dug: tilesDug, bytes: data.length, data })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    // Otherwise another backup took the id meanwhile.
    if (numInsertedOrUpdatedRows === 1n) return { world, id, atMs, reason, tilesDug, bytes: data.length };
  }
}

/** The newest first. Without a world, those of all worlds, deleted ones too. */
export async function listBackups({ vault }: Store, world?: string): Promise<WorldBackup[]> {
  const all = vault.query
    .selectFrom('backups')
    .select(['world', 'id', 'made_at', 'reason', 'tiles_dug', 'bytes'])
    .orderBy('id', 'desc');
  const rows = await (world === undefined ? all : all.where('world', '=', world)).execute();
  return rows.map(({ tiles_dug, made_at, ...row }) => ({ ...row, atMs: made_at, tilesDug: tiles_dug }));
}

/** By world, when its newest backup was made. */
export async function lastBackupTimes({ vault }: Store): Promise<Map<string, number>> {
  const rows = await vault.query
    .selectFrom('backups')
    .select(({ fn }) => ['world', fn.max('made_at').as('atMs')])
    .groupBy('world')
    .execute();
  return new Map(rows.map(({ world, atMs }) => [world, atMs]));
}

export async function readBackup({ vault }: Store, world: string, id: number): Promise<Snapshot | undefined> {
  const row = await vault.query
    .selectFrom('backups')
    .select('data')
    .where('world', '=', world)
    .where('id', '=', id)
    .executeTakeFirst();
  return row && unpackArchive(row.data);
}

export async function deleteBackups({ vault }: Store, backups: WorldBackup[]): Promise<void> {
  if (backups.length === 0) return;
  const all = vault.query.deleteFrom('backups');
  await vault.atomically(
    'write',
    backups.map(({ world, id }) => statement(all.where('world', '=', world).where('id', '=', id))),
  );
}

/**
 * Counts today as a day since a world's `deletion`, which is its last backup, and returns the days counted so far. A
 * clock that jumps adds one day, however far it jumps.
 */
export async function countDayDeleted({ vault }: Store, deletion: WorldBackup, today: number): Promise<number> {
  const { world, id: backup } = deletion;
  const rows = vault.query.selectFrom('deleted_worlds').selectAll().where('world', '=', world);
  const last = await rows.where('backup', '=', backup).executeTakeFirst();
  // Near midnight, another process of a cluster may be a day ahead.
  if (last !== undefined && [today, today + 1].includes(last.last_day)) return last.days;
  const counted = { backup, days: (last?.days ?? 0) + 1, last_day: today };
  await vault.query
    .insertInto('deleted_worlds')
    .values({ world, ...counted })
    .onConflict((conflict) => conflict.column('world').doUpdateSet(counted))
    .execute();
  return counted.days;
}

export async function deleteAllBackups({ vault }: Store, world: string): Promise<void> {
  const tables = ['backups', 'deleted_worlds'] as const;
  await vault.atomically(
    'write',
    tables.map((table) => statement(vault.query.deleteFrom(table).where('world', '=', world))),
  );
}
