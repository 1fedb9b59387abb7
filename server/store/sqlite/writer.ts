// One process at a time writes to a data folder: the one that holds its lock. The others send it their statements.
// Before 3.51.3, SQLite can corrupt a database when one connection checkpoints its log while another writes.
import { existsSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, PlainError } from '../../plain-error.ts';
import { answerRequests, ask } from '../mailbox.ts';
import { formatOf, MIGRATIONS, migrate } from '../migrations.ts';
import type { Databases } from '../store.ts';
import { BACKUPS, type DatabaseName, keepPrivate, LOCK, partsOf, prepareFolder, WORLDS } from './data-folder.ts';
import {
  DamagedFile,
  execute,
  onFirstUse,
  type RunSqlite,
  requireSound,
  SqliteThread,
  sqliteDatabase,
} from './thread.ts';
import type { SqliteJob, SqliteReply } from './worker.ts';

const SERVER_WAITS_MS = 1000;
const COMMAND_ENDS_WITHIN_MS = 60_000;
const HOLDER_ANSWERS_WITHIN_MS = 8000;

type SqlRequest = { type: 'sql'; name: DatabaseName; job: Omit<SqliteJob, 'file'> };
type Request = SqlRequest | { type: 'is-server' } | { type: 'for-server'; body: unknown };

/** A server that is busy, or still starting, may let one request lie. */
const TRIES = 3;

/** Undefined if no server has the folder. */
export async function askThroughFolder<Reply>(data: string, body: unknown): Promise<Reply | undefined> {
  for (let tries = 0; tries < TRIES; tries++) {
    const reply = await ask<Reply>(data, { type: 'for-server', body } satisfies Request);
    if (reply !== undefined) return reply;
  }
  return undefined;
}

/** A data folder whose lock this process holds. */
class HeldFolder {
  readonly warnings: string[] = [];
  /** Set once the holder is a running server. */
  answerAsServer?: (request: never) => Promise<unknown>;
  private readonly opened: RunSqlite[] = [];
  private stopAnswering?: () => Promise<void>;
  readonly files: Record<DatabaseName, RunSqlite> = {
    [WORLDS]: onFirstUse(() => this.open(WORLDS)),
    [BACKUPS]: onFirstUse(() => this.openBackups()),
  };

  private constructor(
    private readonly thread: SqliteThread,
    private readonly data: string,
    private readonly isServer: boolean,
  ) {}

  /** Undefined if another process holds it. The system drops the lock when its holder dies, however it dies. */
  static async take(thread: SqliteThread, data: string, isServer: boolean): Promise<HeldFolder | undefined> {
    const lock = join(data, LOCK);
    const waitMs = isServer ? SERVER_WAITS_MS : 0;
    try {
      keepPrivate(lock);
      await execute(thread.on(lock), `PRAGMA busy_timeout = ${waitMs}`, 'PRAGMA journal_mode = OFF', 'BEGIN EXCLUSIVE');
    } catch (error) {
      if (/is locked/.test(messageOf(error))) return undefined;
      throw new PlainError(`cannot write to ${lock}: ${messageOf(error)}`);
    }
    return new HeldFolder(thread, data, isServer);
  }

  startAnswering(): void {
    this.stopAnswering ??= answerRequests(this.data, async (request: Request) => {
      if (request.type === 'is-server') return this.isServer;
      if (request.type === 'for-server') return this.answerAsServer?.(request.body as never);
      return this.files[request.name](request.job).catch(
        (error): SqliteReply => ({ error: messageOf(error), isSuperseded: false }),
      );
    });
  }

  async release(): Promise<void> {
    await this.stopAnswering?.();
    for (const run of this.opened) {
      // So that the main file alone is whole. With a reader about it cannot finish, and the log simply stays.
      await execute(run, 'PRAGMA busy_timeout = 200', 'PRAGMA wal_checkpoint(TRUNCATE)').catch(() => {});
      await sqliteDatabase(run).close();
    }
    await execute(this.thread.on(join(this.data, LOCK)), 'ROLLBACK');
  }

  private async open(name: DatabaseName): Promise<RunSqlite> {
    const file = join(this.data, name);
    const hasBackups = existsSync(join(this.data, BACKUPS));
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (name === WORLDS && hasBackups && size === 0) throw new DamagedFile(file, 'it is empty');
    if (name === WORLDS && hasBackups && size === undefined)
      this.warnings.push(`${file} was missing; "deepwick world backups" shows what can be restored`);
    keepPrivate(file);
    const run = this.thread.on(file);
    const database = sqliteDatabase(run);
    await requireSound(run, file);
    await formatOf(database, file);
    try {
      await execute(
        run,
        'PRAGMA journal_mode = WAL',
        'PRAGMA synchronous = FULL',
        // On macOS a plain flush stops at the drive's cache.
        'PRAGMA fullfsync = ON',
        'PRAGMA journal_size_limit = 4194304',
      );
      await migrate(database, file);
    } catch (error) {
      throw new PlainError(`cannot write to ${file}: ${messageOf(error)}`);
    }
    this.opened.push(run);
    return run;
  }

  /** Sound worlds are not kept from their players by damaged backups, nor left without new ones. */
  private async openBackups(): Promise<RunSqlite> {
    try {
      return await this.open(BACKUPS);
    } catch (error) {
      if (!(error instanceof DamagedFile && this.isServer)) throw error;
      const file = join(this.data, BACKUPS);
      const aside = join(this.data, `backups-damaged-${Date.now()}.db`);
      await sqliteDatabase(this.thread.on(file)).close();
      for (const part of partsOf(file).filter(existsSync)) renameSync(part, aside + part.slice(file.length));
      this.warnings.push(`${file} was damaged (${error.damage}). It is kept as ${aside}, and backups start again`);
      return this.open(BACKUPS);
    }
  }
}

/** A server that starts while a command has the folder, as a nightly backup may, waits for it to end. */
async function takeForServer(thread: SqliteThread, data: string): Promise<HeldFolder> {
  const untilMs = performance.now() + COMMAND_ENDS_WITHIN_MS;
  // Undefined if the holder does not say: it has just ended, is busy, or is an older version.
  let isServer: boolean | undefined;
  for (let silences = 0; isServer !== true && silences < 3 && performance.now() < untilMs; ) {
    const held = await HeldFolder.take(thread, data, true);
    if (held !== undefined) return held;
    isServer = await ask<boolean>(data, { type: 'is-server' } satisfies Request);
    if (isServer === undefined) silences++;
  }
  throw new PlainError(
    `another Deepwick ${isServer === false ? 'command' : 'server'} is using the data folder ${data}`,
  );
}

export async function openToWrite(data: string, isServer: boolean): Promise<Databases> {
  prepareFolder(data);
  const thread = await SqliteThread.start();
  let held: HeldFolder | undefined;
  let taking: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    await held?.release();
    await thread.stop();
  };

  async function takeOver(): Promise<void> {
    held = await HeldFolder.take(thread, data, isServer);
    held?.startAnswering();
    taking = undefined;
  }

  /** A holder that does not take a request may have stopped, and then this process takes its place. */
  async function run(request: SqlRequest): Promise<SqliteReply> {
    const untilMs = performance.now() + HOLDER_ANSWERS_WITHIN_MS;
    while (held === undefined) {
      if (performance.now() > untilMs)
        throw new PlainError(`the server that has ${data} does not answer: it is frozen, or is an older version`);
      const reply = await ask<SqliteReply>(data, request);
      if (reply !== undefined) return reply;
      if (held === undefined) taking ??= takeOver();
      await taking;
    }
    return held.files[request.name](request.job);
  }

  const [main, vault] = ([WORLDS, BACKUPS] as const).map((name) =>
    sqliteDatabase((job) => run({ type: 'sql', name, job })),
  );
  try {
    held = await (isServer ? takeForServer(thread, data) : HeldFolder.take(thread, data, false));
    if ((await formatOf(main, join(data, WORLDS))) < MIGRATIONS.length)
      throw new PlainError(`the server that has ${data} is an older version; stop it first`);
    if (held !== undefined) {
      // Whoever held a world when nobody had the folder is dead.
      await main.query.updateTable('worlds').set({ holder: null }).where('holder', 'is not', null).execute();
    }
    if (isServer) await formatOf(vault, join(data, BACKUPS));
    held?.startAnswering();
    const answerCommands: Databases['answerCommands'] = (answer) => {
      if (held !== undefined) held.answerAsServer = answer;
    };
    return { main, vault, warnings: held?.warnings ?? [], answerCommands, close };
  } catch (error) {
    await close();
    throw error;
  }
}
