import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import {
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  sql,
} from 'kysely';
import { inSlices } from '../../in-slices.ts';
import { builtPath } from '../../paths.ts';
import { messageOf, PlainError } from '../../plain-error.ts';
import { type Database, Superseded, type Tables } from '../database.ts';
import { buffersOf, fromPages, LONGEST_PLAIN_LIST, toPages } from './pages.ts';
import type { SentJob, SentReply, SqliteJob, SqliteReply } from './worker.ts';

/** Runs statements on one database, wherever that is open. */
export type RunSqlite = (job: Omit<SqliteJob, 'file'>) => Promise<SqliteReply>;

/** The thread on which SQLite runs, so that no tick waits for the disk. It does its jobs in the order in which they reach it. */
export class SqliteThread {
  private readonly waiting: ((reply: SentReply) => void)[] = [];
  /** The jobs of this turn of the event loop, which go to the thread together. */
  private readonly unsent: SentJob[] = [];

  private readonly files = new Set<string>();

  private constructor(private readonly worker: Worker) {
    worker.on('message', (replies: SentReply[]) => {
      for (const reply of replies) this.waiting.shift()?.(reply);
    });
  }

  static async start(): Promise<SqliteThread> {
    const worker = new Worker(builtPath('sqlite-worker.js'), { resourceLimits: { maxYoungGenerationSizeMb: 2 } });
    await once(worker, 'message').catch((error) => {
      throw new PlainError(
        `SQLite cannot load on ${process.platform}-${process.arch} (${messageOf(error)}); reinstall, or use Docker or --database-url`,
      );
    });
    return new SqliteThread(worker);
  }

  /**
   * Runs a job on a thread of its own. The driver keeps a closed file open until its statements are collected, so only
   * the end of a thread surely frees it.
   */
  static async during<T>(job: (thread: SqliteThread) => Promise<T>): Promise<T> {
    const thread = await SqliteThread.start();
    return job(thread).finally(() => thread.stop());
  }

  /** The file is opened by the first job. */
  on(file: string, { isReadOnly = false } = {}): RunSqlite {
    this.files.add(file);
    return async ({ mode, statements }) => {
      const isLong = statements.length > LONGEST_PLAIN_LIST.statements;
      const reply = await this.send({
        file,
        isReadOnly,
        mode,
        statements: isLong ? await inSlices(toPages(statements, 1)) : statements,
      });
      if ('error' in reply) return reply;
      const rows: unknown[][] = [];
      for (const list of reply.rows) rows.push('pages' in list ? [...(await inSlices(fromPages(list)))] : list);
      return { rows, changes: reply.changes };
    };
  }

  private send(job: SentJob): Promise<SentReply> {
    if (this.unsent.push(job) === 1) {
      setImmediate(() => {
        const jobs = this.unsent.splice(0);
        this.worker.postMessage(jobs, buffersOf(jobs.map(({ statements }) => statements)));
      });
    }
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /** Closes the files, the first one last, since that may be a lock on the others. Closing empties a file's log into it. */
  async stop(): Promise<void> {
    const files = [...this.files].reverse();
    this.files.clear();
    for (const file of files) await this.send({ file, mode: 'close', statements: [] });
    await this.worker.terminate();
  }
}

function resultsOf(reply: SqliteReply): QueryResult<unknown>[] {
  if ('error' in reply) throw reply.isSuperseded ? new Superseded() : new Error(reply.error);
  return reply.rows.map((rows, index) => ({ rows, numAffectedRows: BigInt(reply.changes[index]) }));
}

/** Runs statements outside any transaction, and gives the rows of the last. */
export async function execute<Row>(run: RunSqlite, ...sqls: string[]): Promise<Row[]> {
  const statements = sqls.map((text) => ({ sql: text, parameters: [] }));
  return resultsOf(await run({ mode: 'plain', statements }))[sqls.length - 1].rows as Row[];
}

export function sqliteDatabase(run: RunSqlite): Database {
  const connection = {
    executeQuery: async ({ sql: text, parameters }) =>
      resultsOf(await run({ mode: 'plain', statements: [{ sql: text, parameters }] }))[0],
  } as DatabaseConnection;
  const query = new Kysely<Tables>({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => Object.assign(new DummyDriver(), { acquireConnection: async () => connection }),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
  return {
    query,
    nowMs: sql<number>`(unixepoch('subsec') * 1000)`,
    bytesType: 'blob',
    atomically: async (mode, statements) => resultsOf(await run({ mode, statements })),
    async tableNames() {
      const tables = "select name from sqlite_schema where type = 'table' and name not like 'sqlite_%'";
      return (await execute<{ name: string }>(run, tables)).map(({ name }) => name);
    },
    async checkFile() {
      const [{ quick_check: verdict }] = await execute<{ quick_check: string }>(run, 'PRAGMA quick_check(1)');
      return verdict === 'ok' ? undefined : verdict.replaceAll('\n', ' ');
    },
    async close() {
      await run({ mode: 'close', statements: [] });
    },
  };
}

export class DamagedFile extends PlainError {
  constructor(
    file: string,
    readonly damage: string,
  ) {
    super(`${file} is damaged (${damage}), and was left untouched`);
  }
}

/** Errors that come from the machine, and do not mean that the file is damaged. */
const PASSING_FAULT = /is locked|disk I\/O|unable to open|is full|readonly|out of memory/i;

export async function requireSound(run: RunSqlite, file: string): Promise<void> {
  const fault = await sqliteDatabase(run).checkFile().catch(messageOf);
  if (fault === undefined) return;
  throw PASSING_FAULT.test(fault) ? new PlainError(`cannot read ${file}: ${fault}`) : new DamagedFile(file, fault);
}
