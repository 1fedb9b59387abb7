import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { newSecret } from '../../shared/protocol/links.ts';
import { messageOf, PlainError } from '../plain-error.ts';
import type { Database } from './database.ts';
import { formatOf, migrate } from './migrations.ts';
import { SqliteThread, sqliteDatabase } from './sqlite.ts';

export interface Store {
  readonly main: Database;
  /** On SQLite another file, so that backups outlive damage to the main one. */
  readonly vault: Database;
  /** This process is the only server, so what it holds need not expire. */
  readonly isExclusive: boolean;
  close(): Promise<void>;
}

export interface StoreOptions {
  data: string;
  databaseUrl?: string;
  /** A `server` takes the data folder for itself. A `reader` never creates or changes anything. */
  role: 'server' | 'writer' | 'reader';
}

export function openStore(options: StoreOptions): Promise<Store> {
  return options.databaseUrl === undefined ? openSqlite(options) : openPostgres(options.databaseUrl);
}

async function openPostgres(url: string): Promise<Store> {
  const { postgresDatabase } = await import('./postgres.ts');
  const main = postgresDatabase(url);
  try {
    await migrate(main, 'the PostgreSQL database');
  } catch (error) {
    await main.close();
    throw error instanceof PlainError
      ? error
      : new PlainError(`cannot use the PostgreSQL database: ${messageOf(error)}`);
  }
  return { main, vault: main, isExclusive: false, close: () => main.close() };
}

async function openSqlite({ data, role }: StoreOptions): Promise<Store> {
  const [mainFile, vaultFile, lockFile] = ['worlds.db', 'backups.db', 'server.lock'].map((name) => join(data, name));
  const isBlank = role === 'reader' && !existsSync(mainFile) && !existsSync(vaultFile);
  if (!isBlank) prepareFolder(data);
  const thread = new SqliteThread();
  try {
    const isAlone = role !== 'reader' && (await tryLock(thread, lockFile, role === 'server' ? 1000 : 0));
    if (role === 'server' && !isAlone) throw new PlainError(`another Deepwick server is using the data folder ${data}`);
    if (existsSync(vaultFile) && statSync(mainFile, { throwIfNoEntry: false })?.size === 0) {
      throw new PlainError(`${mainFile} is damaged (it is empty), and was left untouched`);
    }
    const main = await openFile(thread, isBlank ? ':memory:' : mainFile);
    const vault = isBlank ? main : await openFile(thread, vaultFile);
    // Whoever held a world when no server has the folder is dead.
    if (isAlone) await main.query.updateTable('worlds').set({ holder: null }).where('holder', 'is not', null).execute();
    const close = async (): Promise<void> => {
      for (const database of new Set([main, vault])) await database.close();
      if (isAlone) await thread.pragmas(lockFile, 'ROLLBACK');
      await thread.stop();
    };
    return { main, vault, isExclusive: role === 'server', close };
  } catch (error) {
    await thread.stop();
    throw error;
  }
}

function prepareFolder(data: string): void {
  try {
    mkdirSync(data, { recursive: true, mode: 0o700 });
    accessSync(data, constants.W_OK);
  } catch (error) {
    throw new PlainError(`cannot write to the data folder ${data}: ${messageOf(error)}`);
  }
}

/** A lock on a file of SQLite's own, which the system drops when the process dies, however it dies. */
async function tryLock(thread: SqliteThread, file: string, waitMs: number): Promise<boolean> {
  try {
    await thread.pragmas(file, `PRAGMA busy_timeout = ${waitMs}`, 'PRAGMA journal_mode = OFF', 'BEGIN EXCLUSIVE');
    return true;
  } catch (error) {
    if (/locked|busy/.test(messageOf(error))) return false;
    throw new PlainError(`cannot write to ${file}: ${messageOf(error)}`);
  }
}

async function openFile(thread: SqliteThread, file: string): Promise<Database> {
  const database = sqliteDatabase(thread, file);
  const damage = await database.checkFile().catch(messageOf);
  if (damage !== undefined) throw new PlainError(`${file} is damaged (${damage}), and was left untouched`);
  await formatOf(database, file);
  try {
    await thread.pragmas(
      file,
      'PRAGMA journal_mode = WAL',
      'PRAGMA synchronous = FULL',
      'PRAGMA journal_size_limit = 4194304',
    );
    await migrate(database, file);
  } catch (error) {
    throw new PlainError(`cannot write to ${file}: ${messageOf(error)}`);
  }
  return database;
}

/** The secret in the host link. It is kept, so that the link outlives a restart and is the same in a cluster. */
export async function hostKeyOf({ main: { query } }: Store): Promise<string> {
  await query
    .insertInto('settings')
    .values({ name: 'hostKey', value: newSecret() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return (await query.selectFrom('settings').select('value').where('name', '=', 'hostKey').executeTakeFirstOrThrow())
    .value;
}
