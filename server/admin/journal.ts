import type { Journal } from '../../shared/protocol/journal.ts';
import { oldJournalLines } from '../room/upgrade-snapshot.ts';
import { listBackups } from '../store/backups.ts';
import type { Store } from '../store/database.ts';
import { journalQuery, UNKNOWN_TIME } from '../store/journal.ts';
import { readRecords } from '../store/worlds.ts';

/** A world's journals as of its last save. They are read from the store, so the world need not run, or even load. */
export async function readJournals(store: Store, world: string): Promise<Journal[]> {
  const lines = await journalQuery(store.main, world).execute();
  // A world of format 2 has its journal among its records until it is first loaded.
  if (lines.length === 0) lines.push(...oldJournalLines(await readRecords(store, world, ['core', 'journal'])));
  const backups = await listBackups(store, world);
  const journals = new Map<number, Journal>();
  for (const { player, name, act, item, count, at, after_backup } of lines) {
    const entries = journals.get(player)?.entries ?? [];
    entries.push({
      act,
      item,
      count,
      atMs: at,
      isTimeKnown: after_backup !== UNKNOWN_TIME,
      backup: backups.find(({ id }) => id <= after_backup)?.id ?? null,
    });
    journals.set(player, { player, name, entries });
  }
  return [...journals.values()];
}
