import { Kysely, PostgresDialect, type QueryResult, sql } from 'kysely';
import pg from 'pg';
import { type Database, Superseded, type Tables } from '../database.ts';
import { asPsqlReadsIt, CONNECT_TIMEOUT_MS } from './connection-string.ts';

const QUERY_TIMEOUT_MS = 30_000;
/**
 * A process that freezes in mid-save keeps its world's row locked. This timeout frees the row before the lease runs
 * out.
 */
const STALLED_TRANSACTION_MS = 5000;

/** Lists tables, without views and without what extensions such as pg_stat_statements and PostGIS install. */
const OWN_TABLES = `
  select relname as name from pg_class
  where relkind in ('r', 'p') and relnamespace = (select oid from pg_namespace where nspname = current_schema())
    and oid not in (select objid from pg_depend where classid = 'pg_class'::regclass and deptype = 'e')`;

/** Opens PostgreSQL. It keeps no session state and sends no startup settings, so that it works through PgBouncer. */
export async function postgresDatabase(url: string): Promise<Database> {
  const pool = new pg.Pool({
    connectionString: await asPsqlReadsIt(url),
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
  });
  // A lost connection also fails the next query, which is where it is handled. An unhandled error event would end the
  // process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return {
    query: new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) }),
    nowMs: sql<number>`(extract(epoch from clock_timestamp()) * 1000)`,
    bytesType: 'bytea',
    async atomically(mode, statements) {
      const client = await pool.connect();
      const results: QueryResult<unknown>[] = [];
      try {
        const begin = mode === 'read' ? 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY' : 'BEGIN';
        await client.query(`${begin}; SET LOCAL idle_in_transaction_session_timeout = ${STALLED_TRANSACTION_MS}`);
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
    tableNames: async () => (await pool.query<{ name: string }>(OWN_TABLES)).rows.map(({ name }) => name),
    checkFile: async () => undefined,
    close: () => pool.end(),
  };
}
