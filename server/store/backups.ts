import type { Backup } from '../../shared/protocol/api.ts';
import { packArchive, unpackArchive } from './archive.ts';
import { statement } from './database.ts';
import type { Store } from './store.ts';
import { readSnapshot, type Snapshot } from './worlds.ts';

const HOUR_MS = 3600 * 1000;
const DAY_MS = 24 * HOUR_MS;
/** Up to each age, one scheduled backup is kept for each span of time. */
const THINNING = [
  { ageMs: 3 * HOUR_MS, spanMs: 1 },
  { ageMs: 2 * DAY_MS, spanMs: 2 * HOUR_MS },
  { ageMs: 30 * DAY_MS, spanMs: DAY_MS },
  { ageMs: Infinity, spanMs: 30 * DAY_MS },
];
/** A backup that was asked for, or made before an upheaval or an owner's act, is not thinned until this age. */
const EVENT_LIFE_MS = 30 * DAY_MS;

export type WorldBackup = Backup & { world: string };

/** A backup's id is its time, moved on by a millisecond where two would share one. */
export async function backUp(store: Store, world: string, reason: Backup['reason']): Promise<WorldBackup | undefined> {
  const snapshot = await readSnapshot(store, world);
  if (snapshot === undefined) return undefined;
  const data = await packArchive(snapshot);
  const [newest] = await listBackups(store, world);
  const id = Math.max(Date.now(), (newest?.id ?? 0) + 1);
  const tilesDug = snapshot.world.tiles_dug;
  await store.vault.query
    .insertInto('backups')
    .values({ world, id, reason, tiles_dug: tilesDug, bytes: data.length, data })
    .execute();
  return { world, id, atMs: id, reason, tilesDug, bytes: data.length };
}

/** The newest first. Without a world, those of all worlds, deleted ones too. */
export async function listBackups({ vault }: Store, world?: string): Promise<WorldBackup[]> {
  const all = vault.query
    .selectFrom('backups')
    .select(['world', 'id', 'reason', 'tiles_dug', 'bytes'])
    .orderBy('id', 'desc');
  const rows = await (world === undefined ? all : all.where('world', '=', world)).execute();
  return rows.map(({ tiles_dug, ...row }) => ({ ...row, atMs: row.id, tilesDug: tiles_dug }));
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

/** Which of these backups, newest first, to delete. The newest of a world that still exists always stays. */
export function surplusBackups(
  backups: WorldBackup[],
  living: ReadonlySet<string>,
  nowMs: number,
  maxBytes: number,
): WorldBackup[] {
  const kept = new Map<string, WorldBackup[]>();
  const slots = new Set<string>();
  for (const backup of backups) {
    const ageMs = nowMs - backup.atMs;
    const { spanMs } = THINNING.find((tier) => ageMs < tier.ageMs) ?? THINNING[0];
    const isEvent = backup.reason !== 'scheduled' && ageMs < EVENT_LIFE_MS;
    const slot = `${backup.world} ${isEvent ? backup.id : `${spanMs} ${Math.floor(backup.atMs / spanMs)}`}`;
    if (slots.has(slot) || (!living.has(backup.world) && ageMs >= EVENT_LIFE_MS)) continue;
    slots.add(slot);
    if (kept.get(backup.world)?.push(backup) === undefined) kept.set(backup.world, [backup]);
  }
  // Over the cap, the world with the most gives up its oldest, so one busy world cannot push out another's.
  const piles = [...kept].map(([world, pile]) => ({
    pile,
    least: living.has(world) ? 1 : 0,
    bytes: pile.reduce((sum, { bytes }) => sum + bytes, 0),
  }));
  for (let total = piles.reduce((sum, { bytes }) => sum + bytes, 0); total > maxBytes; ) {
    const [largest] = piles.filter(({ pile, least }) => pile.length > least).sort((a, b) => b.bytes - a.bytes);
    const oldest = largest?.pile.pop();
    if (oldest === undefined) break;
    largest.bytes -= oldest.bytes;
    total -= oldest.bytes;
  }
  const survivors = new Set([...kept.values()].flat());
  return backups.filter((backup) => !survivors.has(backup));
}

export async function deleteBackups({ vault }: Store, backups: WorldBackup[]): Promise<void> {
  if (backups.length === 0) return;
  const all = vault.query.deleteFrom('backups');
  await vault.atomically(
    'write',
    backups.map(({ world, id }) => statement(all.where('world', '=', world).where('id', '=', id))),
  );
}
