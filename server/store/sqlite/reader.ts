import { constants, copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CompiledQuery } from 'kysely';
import type { Database, Databases } from '../database.ts';
import { formatOf, MIGRATIONS, migrate } from '../migrations.ts';
import { allows, BACKUPS, type DatabaseName, partsOf, requireReadable, WORLDS } from './data-folder.ts';
import { salvageBackups } from './salvage.ts';
import { DamagedFile, type RunSqlite, requireSound, SqliteThread, sqliteDatabase } from './thread.ts';

/**
 * Opens each file read-only, when it is first read. The folder may be a read-only copy, so a file that must be migrated
 * or salvaged to be read is first copied to a temporary folder.
 */
export async function openToRead(data: string): Promise<Databases> {
  const thread = await SqliteThread.start();
  const tempFolders: string[] = [];
  const warnings: string[] = [];

  function tempPath(name: DatabaseName): string {
    tempFolders.unshift(mkdtempSync(join(tmpdir(), 'deepwick-')));
    return join(tempFolders[0], name);
  }

  /** SQLite reads a database only with its log and the log's index beside it, and makes them if it must. */
  function readablePath(name: DatabaseName): string {
    const file = join(data, name);
    if (partsOf(file).every(existsSync) || [data, file].every((path) => allows(path, constants.W_OK))) return file;
    const copy = tempPath(name);
    for (const suffix of ['', '-wal']) if (existsSync(file + suffix)) copyFileSync(file + suffix, copy + suffix);
    return copy;
  }

  async function migrated(path: string): Promise<RunSqlite> {
    await migrate(sqliteDatabase(thread.on(path)), path);
    return thread.on(path);
  }

  async function open(name: DatabaseName): Promise<RunSqlite> {
    const file = join(data, name);
    requireReadable(data, name);
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (size === 0 && name === WORLDS) throw new DamagedFile(file, 'it is empty');
    if (!size) return migrated(tempPath(name));
    const run = thread.on(readablePath(name), { isReadOnly: true });
    try {
      await requireSound(run, file);
    } catch (error) {
      if (!(error instanceof DamagedFile && name === BACKUPS)) throw error;
      const salvaged = await migrated(tempPath(name));
      const count = await salvageBackups(file, sqliteDatabase(salvaged));
      warnings.push(`${file} is damaged (${error.damage}). Backups that can still be read: ${count}`);
      return salvaged;
    }
    if ((await formatOf(sqliteDatabase(run), file)) === MIGRATIONS.length) return run;
    const copy = tempPath(name);
    await sqliteDatabase(run).query.executeQuery(CompiledQuery.raw('VACUUM INTO ?', [copy]));
    return migrated(copy);
  }

  function openOnFirstUse(name: DatabaseName): Database {
    let opening: Promise<RunSqlite> | undefined;
    return sqliteDatabase(async (job) => {
      opening ??= open(name);
      return (await opening)(job);
    });
  }

  return {
    main: openOnFirstUse(WORLDS),
    vault: openOnFirstUse(BACKUPS),
    warnings,
    async close() {
      await thread.stop();
      for (const folder of tempFolders) rmSync(folder, { recursive: true, force: true });
    },
  };
}
