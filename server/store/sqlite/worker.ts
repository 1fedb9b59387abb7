import { parentPort } from 'node:worker_threads';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { runToEnd } from '../../../shared/sliced-job.ts';
import type { Statement } from '../database.ts';
import { buffersOf, fromPages, LONGEST_PLAIN_LIST, type Pages, toPages } from './pages.ts';

export interface SqliteJob {
  file: string;
  /** Only the first job on a file, which opens it, decides this. */
  isReadOnly?: boolean;
  mode: 'plain' | 'read' | 'write' | 'close';
  statements: readonly Statement[];
}
export type SqliteReply = { rows: unknown[][]; changes: number[] } | { error: string; isSuperseded: boolean };

/** A job and a reply as they cross between the threads. */
export type SentJob = Omit<SqliteJob, 'statements'> & { statements: readonly Statement[] | Pages };
export type SentReply = Extract<SqliteReply, { error: string }> | { rows: (unknown[] | Pages)[]; changes: number[] };

const ROWS_PER_PAGE = 16;
const MAX_CACHED_STATEMENTS = 64;
const BUSY_TIMEOUT_MS = 5000;

class Connection {
  private readonly db: DatabaseSyncInstance;
  private readonly prepared = new Map<string, StatementSyncInstance>();

  constructor({ file, isReadOnly = false }: SqliteJob) {
    this.db = new DatabaseSync(file, { readOnly: isReadOnly, timeout: BUSY_TIMEOUT_MS });
  }

  run({ mode, statements }: SqliteJob): SqliteReply {
    const reply = { rows: [] as unknown[][], changes: [] as number[] };
    let isSuperseded = false;
    try {
      if (mode !== 'plain') this.db.exec(mode === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN');
      for (const { sql, parameters, isGuard } of statements) {
        const values = parameters as (string | number | Uint8Array | null)[];
        const prepared = this.prepare(sql);
        const hasRows = prepared.columns().length > 0;
        const rows = hasRows ? prepared.all(...values) : [];
        const changes = hasRows ? rows.length : Number(prepared.run(...values).changes);
        isSuperseded = isGuard === true && changes === 0;
        if (isSuperseded) throw new Error('superseded');
        reply.rows.push(rows);
        reply.changes.push(changes);
      }
      if (mode !== 'plain') this.db.exec('COMMIT');
      return reply;
    } catch (error) {
      if (this.db.isTransaction) this.db.exec('ROLLBACK');
      return { error: (error as Error).message, isSuperseded };
    }
  }

  close(): void {
    this.db.close();
  }

  private prepare(sql: string): StatementSyncInstance {
    if (this.prepared.size > MAX_CACHED_STATEMENTS) this.prepared.clear();
    const statement = this.prepared.get(sql) ?? this.db.prepare(sql);
    this.prepared.set(sql, statement);
    return statement;
  }
}

const connections = new Map<string, Connection>();

function answer(job: SqliteJob): SqliteReply {
  try {
    if (job.mode !== 'close') {
      const connection = connections.get(job.file) ?? new Connection(job);
      connections.set(job.file, connection);
      return connection.run(job);
    }
    connections.get(job.file)?.close();
    connections.delete(job.file);
    return { rows: [], changes: [] };
  } catch (error) {
    return { error: (error as Error).message, isSuperseded: false };
  }
}

/** Writes that arrive together share one commit, and so one flush. If that fails, each is tried by itself. */
function answerAll(jobs: SqliteJob[]): SqliteReply[] {
  const [{ file }] = jobs;
  if (jobs.length === 1 || !jobs.every((job) => job.mode === 'write' && job.file === file)) return jobs.map(answer);
  const joint = answer({ file, mode: 'write', statements: jobs.flatMap(({ statements }) => statements) });
  if ('error' in joint) return jobs.map(answer);
  return jobs.map(({ statements: { length } }) => ({
    rows: joint.rows.splice(0, length),
    changes: joint.changes.splice(0, length),
  }));
}

function paged(reply: SqliteReply): SentReply {
  if ('error' in reply) return reply;
  const rows = reply.rows.map((list) =>
    list.length > LONGEST_PLAIN_LIST.rows ? runToEnd(toPages(list, ROWS_PER_PAGE)) : list,
  );
  return { ...reply, rows };
}

parentPort?.on('message', (jobs: SentJob[]) => {
  const replies = answerAll(jobs.map((job) => ({ ...job, statements: runToEnd(fromPages(job.statements)) }))).map(
    paged,
  );
  parentPort?.postMessage(replies, buffersOf(replies.flatMap((reply) => ('rows' in reply ? reply.rows : []))));
});
parentPort?.postMessage('loaded');
