// The lock on a data folder. It is a lock on an empty SQLite file, so the system drops it when its process dies.
// A server has it exclusively for as long as it runs. A command has it only while it sets the databases up, and in a mode
// that still lets others read the file: that is how the two are told apart.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, PlainError } from '../../plain-error.ts';
import { keepPrivate, LOCK } from './data-folder.ts';
import { execute, type RunSqlite, type SqliteThread } from './thread.ts';

/** A server that is being restarted may still be ending. */
const SERVER_ENDS_WITHIN_MS = 1000;
const SETUP_ENDS_WITHIN_MS = 60_000;
const RETRY_MS = 30;

async function getsLock(run: RunSqlite, file: string, ...sqls: string[]): Promise<boolean> {
  try {
    await execute(run, `PRAGMA busy_timeout = ${RETRY_MS}`, ...sqls);
    return true;
  } catch (error) {
    if (/is locked/.test(messageOf(error))) return false;
    throw new PlainError(`cannot write to ${file}: ${messageOf(error)}`);
  }
}

export async function isServerRunning(thread: SqliteThread, data: string): Promise<boolean> {
  const file = join(data, LOCK);
  return existsSync(file) && !(await getsLock(thread.on(file), file, 'SELECT 1 FROM sqlite_schema'));
}

/**
 * Locks a data folder, waiting for any command that has it. Returns a function that unlocks it, or undefined if a
 * server has it.
 */
export async function lockFolder(
  thread: SqliteThread,
  data: string,
  isServer: boolean,
): Promise<(() => Promise<unknown>) | undefined> {
  const file = join(data, LOCK);
  const run = thread.on(file);
  const begin = isServer ? 'BEGIN EXCLUSIVE' : 'BEGIN IMMEDIATE';
  keepPrivate(file);
  for (const startMs = performance.now(); performance.now() - startMs < SETUP_ENDS_WITHIN_MS; await sleep(RETRY_MS)) {
    if (await getsLock(run, file, 'PRAGMA journal_mode = MEMORY', begin)) return () => execute(run, 'ROLLBACK');
    const hasWaited = !isServer || performance.now() - startMs > SERVER_ENDS_WITHIN_MS;
    if (hasWaited && (await isServerRunning(thread, data))) return undefined;
  }
  throw new PlainError(`another Deepwick command is using the data folder ${data}`);
}
