import { messageOf, PlainError } from '../plain-error.ts';
import { answerRequests, sendRequest } from './control-requests.ts';
import type { Databases, Store } from './database.ts';
import { formatOf, migrate } from './migrations.ts';
import { requireStored } from './sqlite/data-folder.ts';
import { openToRead } from './sqlite/reader.ts';
import { openToWrite, withServerDatabase } from './sqlite/writer.ts';

export interface StoreOptions extends Pick<Store, 'onBackup'> {
  data: string;
  databaseUrl?: string;
  /** A `server` takes the data folder for itself. A `reader` never changes a data folder, nor migrates it. */
  role: 'server' | 'writer' | 'reader';
  /** What must be stored there already. Without this, an empty store is set up. */
  needs?: 'worlds' | 'worlds or backups';
}

export async function openStore(options: StoreOptions): Promise<Store> {
  const { databaseUrl, role, onBackup } = options;
  const databases = await (databaseUrl === undefined ? openSqlite(options) : openPostgres(databaseUrl, options.needs));
  let stopAnswering: (() => Promise<void>) | undefined;
  return {
    ...databases,
    isExclusive: databaseUrl === undefined && role === 'server',
    backupHealth: { isFailing: false, failures: 0 },
    onBackup,
    answerCommands(answer) {
      stopAnswering = answerRequests(databases.main, answer);
    },
    async close() {
      await stopAnswering?.();
      await databases.close();
    },
  };
}

/** The reply of a server that runs on this folder or database, or undefined if none does. Both cross as JSON. */
export async function askServer<Reply>(
  { data, databaseUrl }: Pick<StoreOptions, 'data' | 'databaseUrl'>,
  request: unknown,
): Promise<Reply | undefined> {
  if (databaseUrl === undefined) {
    requireStored(data, 'worlds');
    return withServerDatabase(data, (main) => sendRequest<Reply>(main, request));
  }
  const { main, close } = await openPostgres(databaseUrl, 'worlds');
  return sendRequest<Reply>(main, request).finally(close);
}

function openSqlite({ data, role, needs }: StoreOptions): Promise<Databases> {
  if (needs !== undefined) requireStored(data, needs);
  return role === 'reader' ? openToRead(data) : openToWrite(data, role === 'server');
}

async function openPostgres(url: string, needs: StoreOptions['needs']): Promise<Databases> {
  const name = 'the PostgreSQL database';
  const database = await (await import('./postgres/database.ts')).postgresDatabase(url);
  try {
    if (needs !== undefined && (await formatOf(database, name)) === 0)
      throw new PlainError(`there is no Deepwick data in ${name}`);
    await migrate(database, name);
  } catch (error) {
    await database.close();
    throw error instanceof PlainError ? error : new PlainError(`cannot use ${name}: ${messageOf(error)}`);
  }
  return { main: database, vault: database, warnings: [], close: database.close };
}
