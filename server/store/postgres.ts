import { Kysely, PostgresDialect, type QueryResult, sql } from 'kysely';
import pg from 'pg';
import { type Database, Superseded, type Tables } from './database.ts';

const CONNECT_TIMEOUT_MS = 5000;
const QUERY_TIMEOUT_MS = 30_000;
/** A process that freezes in mid-save holds its world's row. This frees it before the lease runs out. */
const STALLED_TRANSACTION_MS = 5000;

export function postgresDatabase(connectionString: string): Database {
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    idle_in_transaction_session_timeout: STALLED_TRANSACTION_MS,
  });
  // A lost connection also fails the next query, which is where it is handled. Unheard, it would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return {
    query: new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) }),
    nowMs: sql<number>`(extract(epoch from clock_timestamp()) * 1000)`,
    bytesType: 'bytea',
    async atomically(mode, statements) {
      const client = await pool.connect();
      const results: QueryResult<unknown>[] = [];
      try {
        await client.query(mode === 'read' ? 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY' : 'BEGIN');
        for (const { sql: text, parameters, isGuard } of statements) {
          const { rows, rowCount } = await client.query(text, [...parameters]);
          if (isGuard && rowCount === 0) throw new Superseded();
          results.push({ rows, numAffectedRows: BigInt(rowCount ?? 0) });
        }
        await client.query('COMMIT');
        client.release();
        return results;
      } catch (error) {
        // Closing the connection rolls back, whatever state it is in.
        client.release(true);
        throw error;
      }
    },
    checkFile: async () => undefined,
    close: () => pool.end(),
  };
}
