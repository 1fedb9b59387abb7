// Stores each process's game content by its hash, so that any process of a cluster can serve it.

import { sql } from 'kysely';
import type { Store } from './database.ts';
import { statement } from './database.ts';

const RENEW_EVERY_MS = 3600_000;
const KEPT_MS = 24 * RENEW_EVERY_MS;

/** Stores this content or renews it, and drops the content that no process has renewed for a day. */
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

/**
 * Publishes this process's content. While a cluster is upgraded, a client may ask one process for another's content.
 */
export async function shareContent(store: Store, hash: string, json: string): Promise<void> {
  await renewContent(store, hash, json);
  // A failed renewal can be ignored: there are 23 more tries before the content expires.
  setInterval(() => renewContent(store, hash, json).catch(() => {}), RENEW_EVERY_MS).unref();
}

export async function findSharedContent({ main }: Store, hash: string): Promise<string | undefined> {
  return (await main.query.selectFrom('contents').select('json').where('hash', '=', hash).executeTakeFirst())?.json;
}
