import { messageOf, PlainError } from '../plain-error.ts';
import type { WorldBackup } from './backups.ts';
import { answerFromTable, askThroughTable } from './control-requests.ts';
import type { Database } from './database.ts';
import { copyMigrated } from './migrated-copy.ts';
import { formatOf, MIGRATIONS, migrate } from './migrations.ts';
import { requireStored } from './sqlite/data-folder.ts';
import { openToRead } from './sqlite/reader.ts';
import { SqliteThread, sqliteDatabase } from './sqlite/thread.ts';
import { askThroughFolder, openToWrite } from './sqlite/writer.ts';

export interface Databases {
  readonly main: Database;
  /** On SQLite another file, so that backups outlive damage to the main one. */
  readonly vault: Database;
  /** What the host should hear of how they were found. */
  readonly warnings: readonly string[];
  /** For a server: answers what `askServer` asks, until the store is closed. */
  answerCommands?(answer: (request: never) => Promise<unknown>): void;
  close(): Promise<void>;
}

export interface Store extends Databases {
  /** This process is the only server, so what it holds need not expire. */
  readonly isExclusive: boolean;
  /** Of the backups that this process has tried to make. `behindSinceMs` is of all worlds, as of the last tidying. */
  readonly backupHealth: { isFailing: boolean; failures: number; lastMadeAtMs?: number; behindSinceMs?: number };
  readonly onBackup?: (backup: WorldBackup) => void;
}

export interface StoreOptions extends Pick<Store, 'onBackup'> {
  data: string;
  databaseUrl?: string;
  /** A `server` takes the data folder for itself. A `reader` never changes what is stored, nor migrates it. */
  role: 'server' | 'writer' | 'reader';
  /** What must be there already. Without it, an empty place is set up. */
  needs?: 'worlds' | 'worlds or backups';
}

export async function openStore(options: StoreOptions): Promise<Store> {
  const { databaseUrl, role, onBackup } = options;
  return {
    ...(await (databaseUrl === undefined ? openSqlite(options) : openPostgres(databaseUrl, options))),
    isExclusive: databaseUrl === undefined && role === 'server',
    backupHealth: { isFailing: false, failures: 0 },
    onBackup,
  };
}

/** The reply of a server that runs on this folder or database, or undefined if none does. It changes nothing stored. */
export async function askServer<Reply>(
  { data, databaseUrl }: Pick<StoreOptions, 'data' | 'databaseUrl'>,
  request: unknown,
): Promise<Reply | undefined> {
  if (databaseUrl === undefined) {
    requireStored(data, 'worlds');
    return askThroughFolder(data, request);
  }
  // The reader of an older database is a copy, in which no server looks.
  const { main, close } = await openPostgres(databaseUrl, { data, role: 'reader', needs: 'worlds' });
  return askThroughTable<Reply>(main, request).finally(close);
}

function openSqlite({ data, role, needs }: StoreOptions): Promise<Databases> {
  if (needs !== undefined) requireStored(data, needs);
  return role === 'reader' ? openToRead(data) : openToWrite(data, role === 'server');
}

async function openPostgres(url: string, { role, needs }: StoreOptions): Promise<Databases> {
  const name = 'the PostgreSQL database';
  const database = (await import('./postgres/database.ts')).postgresDatabase(url);
  let thread: SqliteThread | undefined;
  let stopAnswering: (() => Promise<void>) | undefined;
  const answerCommands: Databases['answerCommands'] = (answer) => {
    stopAnswering = answerFromTable(database, answer);
  };
  const close = async (): Promise<void> => {
    await stopAnswering?.();
    await Promise.all([database.close(), thread?.stop()]);
  };
  try {
    const format = await formatOf(database, name);
    if (format === 0 && needs !== undefined) throw new PlainError(`there is no Deepwick data in ${name}`);
    if (role !== 'reader') await migrate(database, name);
    else if (format < MIGRATIONS.length) {
      thread = await SqliteThread.start();
      await copyMigrated(database, format, sqliteDatabase(thread.on('')));
    }
  } catch (error) {
    await close();
    throw error instanceof PlainError ? error : new PlainError(`cannot use ${name}: ${messageOf(error)}`);
  }
  const main = thread === undefined ? database : sqliteDatabase(thread.on(''));
  return { main, vault: main, warnings: [], answerCommands, close };
}
