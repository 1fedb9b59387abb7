import { constants, copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Database } from '../database.ts';
import { copyMigrated } from '../migrated-copy.ts';
import { formatOf, MIGRATIONS } from '../migrations.ts';
import type { Databases } from '../store.ts';
import { allows, BACKUPS, type DatabaseName, partsOf, requireReadable, WORLDS } from './data-folder.ts';
import { DamagedFile, onFirstUse, type RunSqlite, requireSound, SqliteThread, sqliteDatabase } from './thread.ts';

/** Opens each file read-only, so that it is never written or checkpointed, and only when it is first read. */
export async function openToRead(data: string): Promise<Databases> {
  const copies: string[] = [];
  const threads: SqliteThread[] = [];

  /** SQLite reads a database only with its log and the log's index beside it, and makes them if it must. */
  function readablePath(name: DatabaseName): string {
    const file = join(data, name);
    if (partsOf(file).every(existsSync) || [data, file].every((path) => allows(path, constants.W_OK))) return file;
    const folder = mkdtempSync(join(tmpdir(), 'deepwick-'));
    copies.push(folder);
    for (const part of [name, `${name}-wal`])
      if (existsSync(join(data, part))) copyFileSync(join(data, part), join(folder, part));
    return join(folder, name);
  }

  async function open(name: DatabaseName): Promise<RunSqlite> {
    const file = join(data, name);
    requireReadable(data, name);
    const thread = await SqliteThread.start();
    threads.push(thread);
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (size === 0 && name === WORLDS) throw new DamagedFile(file, 'it is empty');
    const run = thread.on(size ? `${pathToFileURL(readablePath(name))}?mode=ro` : ':memory:');
    await requireSound(run, file);
    const format = await formatOf(sqliteDatabase(run), file);
    if (format === MIGRATIONS.length) return run;
    await copyMigrated(sqliteDatabase(run), format, sqliteDatabase(thread.on('')));
    return thread.on('');
  }

  const database = (name: DatabaseName): Database => sqliteDatabase(onFirstUse(() => open(name)));
  return {
    main: database(WORLDS),
    vault: database(BACKUPS),
    warnings: [],
    async close() {
      for (const thread of threads) await thread.stop();
      for (const folder of copies) rmSync(folder, { recursive: true, force: true });
    },
  };
}
