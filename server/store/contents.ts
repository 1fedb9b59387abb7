import { sql } from 'kysely';
import type { Store } from './database.ts';
import { statement } from './database.ts';

const RENEW_EVERY_MS = 3600_000;
const KEPT_MS = 24 * RENEW_EVERY_MS;

/** Also drops the content that no process has renewed for a day. */
async function renewContent({ main }: Store, hash: string, json: string): Promise<void> {
  const { query, nowMs } = main;
  await main.atomically('write', [
    statement(
      query
        .insertInto('contents')
        .values({ hash, json, used_at: nowMs })
        .onConflict((conflict) => conflict.column('hash').doUpdateSet({ used_at: nowMs })),
    ),
    statement(query.deleteFrom('contents').where('used_at', '<', sql<number>`${nowMs} - ${sql.lit(KEPT_MS)}`)),
  ]);
}

/** While a cluster is upgraded, a client may ask one process for the content that another plays by. */
export async function shareContent(store: Store, hash: string, json: string): Promise<void> {
  await renewContent(store, hash, json);
  // A renewal that fails has 23 more tries.
  setInterval(() => renewContent(store, hash, json).catch(() => {}), RENEW_EVERY_MS).unref();
}

export async function findSharedContent({ main }: Store, hash: string): Promise<string | undefined> {
  return (await main.query.selectFrom('contents').select('json').where('hash', '=', hash).executeTakeFirst())?.json;
}
