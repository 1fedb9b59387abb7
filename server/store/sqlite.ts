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
import { builtPath } from '../paths.ts';
import { type Database, Superseded, type Tables } from './database.ts';
import type { SqliteJob, SqliteReply } from './sqlite-worker.ts';

/** The thread on which SQLite runs, so that no tick waits for the disk. It does its jobs in order. */
export class SqliteThread {
  private readonly worker = new Worker(builtPath('sqlite-worker.js'), {
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });
  private readonly waiting: ((reply: SqliteReply) => void)[] = [];

  /** The jobs of this turn of the event loop, which go to the thread together. */
  private readonly outbox: SqliteJob[] = [];

  constructor() {
    this.worker.on('message', (replies: SqliteReply[]) => {
      for (const reply of replies) this.waiting.shift()?.(reply);
    });
  }

  async run(job: SqliteJob): Promise<QueryResult<unknown>[]> {
    if (this.outbox.push(job) === 1) setImmediate(() => this.worker.postMessage(this.outbox.splice(0)));
    const reply = await new Promise<SqliteReply>((resolve) => this.waiting.push(resolve));
    if ('error' in reply) throw reply.isSuperseded ? new Superseded() : new Error(reply.error);
    return reply.rows.map((rows, index) => ({ rows, numAffectedRows: BigInt(reply.changes[index]) }));
  }

  /** Runs statements outside any transaction, and gives the rows of the last. */
  async pragmas(file: string, ...sqls: string[]): Promise<unknown[]> {
    const results = await this.run({
      file,
      mode: 'plain',
      statements: sqls.map((text) => ({ sql: text, parameters: [] })),
    });
    return results[results.length - 1].rows;
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}

export function sqliteDatabase(thread: SqliteThread, file: string): Database {
  const connection = {
    executeQuery: async ({ sql: text, parameters }) =>
      (await thread.run({ file, mode: 'plain', statements: [{ sql: text, parameters }] }))[0],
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
    atomically: (mode, statements) => thread.run({ file, mode, statements }),
    async checkFile() {
      const [{ quick_check: verdict }] = (await thread.pragmas(file, 'PRAGMA quick_check(1)')) as {
        quick_check: string;
      }[];
      return verdict === 'ok' ? undefined : verdict.replaceAll('\n', ' ');
    },
    async close() {
      // So that the main file alone is whole. With a reader about it cannot finish, and the log simply stays.
      await thread.pragmas(file, 'PRAGMA busy_timeout = 200', 'PRAGMA wal_checkpoint(TRUNCATE)').catch(() => {});
      await thread.run({ file, mode: 'close', statements: [] });
    },
  };
}
