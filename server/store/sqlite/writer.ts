// A server and any number of commands write to the same files, and SQLite makes them take turns. Only the process that
// has the folder's lock checks, migrates or replaces a file.
import { existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, PlainError } from '../../plain-error.ts';
import type { Database, Databases } from '../database.ts';
import { releaseServerLeases } from '../lease.ts';
import { formatOf, MIGRATIONS, migrate } from '../migrations.ts';
import { BACKUPS, keepPrivate, partsOf, prepareFolder, WORLDS } from './data-folder.ts';
import { isServerRunning, lockFolder } from './lock.ts';
import { salvageBackups } from './salvage.ts';
import { DamagedFile, execute, type RunSqlite, requireSound, SqliteThread, sqliteDatabase } from './thread.ts';

const PRAGMAS = [
  'PRAGMA synchronous = FULL',
  // On macOS a plain flush stops at the drive's cache.
  'PRAGMA fullfsync = ON',
  'PRAGMA journal_size_limit = 4194304',
  // Without this, deleted worlds, members and invites would linger in the file's free pages.
  'PRAGMA secure_delete = ON',
];

/** Checks a file, which may be new, and migrates it. */
async function setUp(run: RunSqlite, file: string): Promise<void> {
  const database = sqliteDatabase(run);
  keepPrivate(file);
  await requireSound(run, file);
  await formatOf(database, file);
  try {
    await execute(run, 'PRAGMA journal_mode = WAL', ...PRAGMAS);
    await migrate(database, file);
  } catch (error) {
    throw new PlainError(`cannot write to ${file}: ${messageOf(error)}`);
  }
}

/** Sets up the database of worlds, and returns warnings for the host. */
async function setUpWorlds(thread: SqliteThread, data: string): Promise<string[]> {
  const file = join(data, WORLDS);
  const hasBackups = existsSync(join(data, BACKUPS));
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (hasBackups && size === 0) throw new DamagedFile(file, 'it is empty');
  await setUp(thread.on(file), file);
  await releaseServerLeases(sqliteDatabase(thread.on(file)));
  const isLost = hasBackups && size === undefined;
  return isLost ? [`${file} was missing; "deepwick world backups" shows what can be restored`] : [];
}

/**
 * Sets up the database of backups, and returns warnings for the host. A damaged file is replaced by one with each
 * backup that is still whole. Each step has a thread of its own, since Windows renames no file that is open.
 */
async function setUpBackups(data: string): Promise<string[]> {
  const file = join(data, BACKUPS);
  try {
    await SqliteThread.during((thread) => setUp(thread.on(file), file));
    return [];
  } catch (error) {
    if (!(error instanceof DamagedFile)) throw error;
    const [fresh, aside] = [`${file}.salvaged`, join(data, `backups-damaged-${Date.now()}.db`)];
    for (const part of partsOf(fresh)) rmSync(part, { force: true });
    const count = await SqliteThread.during(async (thread) => {
      await setUp(thread.on(fresh), fresh);
      return salvageBackups(file, sqliteDatabase(thread.on(fresh)));
    });
    for (const part of partsOf(file).filter(existsSync)) renameSync(part, aside + part.slice(file.length));
    renameSync(fresh, file);
    return [`${file} was damaged (${error.damage}). Backups recovered: ${count}. The damaged file is now ${aside}`];
  }
}

/** Opens a file that a running server has set up. */
async function openBesideServer(thread: SqliteThread, data: string, name: string): Promise<Database> {
  const file = join(data, name);
  const run = thread.on(file);
  if (!existsSync(file) || (await formatOf(sqliteDatabase(run), file)) < MIGRATIONS.length)
    throw new PlainError(
      `the server that has ${data} is still starting, or is an older version that must be stopped first`,
    );
  await execute(run, ...PRAGMAS);
  return sqliteDatabase(run);
}

/** Runs a job on the database of worlds if a server has the folder, and else gives undefined and changes nothing. */
export async function withServerDatabase<T>(data: string, job: (main: Database) => Promise<T>): Promise<T | undefined> {
  prepareFolder(data);
  return SqliteThread.during(async (thread) =>
    (await isServerRunning(thread, data)) ? job(await openBesideServer(thread, data, WORLDS)) : undefined,
  );
}

export async function openToWrite(data: string, isServer: boolean): Promise<Databases> {
  prepareFolder(data);
  const thread = await SqliteThread.start();
  try {
    const unlock = await lockFolder(thread, data, isServer);
    const [main, vault] = [WORLDS, BACKUPS].map((name) => sqliteDatabase(thread.on(join(data, name))));
    if (unlock === undefined) {
      if (isServer) throw new PlainError(`another Deepwick server is using the data folder ${data}`);
      for (const name of [WORLDS, BACKUPS]) await openBesideServer(thread, data, name);
      return { main, vault, warnings: [], close: () => thread.stop() };
    }
    const warnings = [...(await setUpWorlds(thread, data)), ...(await setUpBackups(data))];
    await execute(thread.on(join(data, BACKUPS)), ...PRAGMAS);
    if (!isServer) await unlock();
    return { main, vault, warnings, close: () => thread.stop() };
  } catch (error) {
    await thread.stop();
    throw error;
  }
}
