// How a command reaches a server through PostgreSQL. The table is polled, since LISTEN does not pass through PgBouncer.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type RawBuilder, sql } from 'kysely';
import type { Database } from './database.ts';
import { ANSWERED_WITHIN_MS, NEVER_ANSWERED } from './mailbox.ts';

const SERVER_POLL_MS = 500;
const ASKER_POLL_MS = 50;
const TAKEN_WITHIN_MS = 3000;

const msAgo = ({ nowMs }: Database, ms: number): RawBuilder<number> => sql`${nowMs} - ${sql.lit(ms)}`;

/** The reply of one server, or undefined if none took the request, which then will never be carried out. */
export async function askThroughTable<Reply>(database: Database, request: unknown): Promise<Reply | undefined> {
  const { query, nowMs } = database;
  const id = randomUUID();
  const removal = query.deleteFrom('requests').where('id', '=', id);
  await query
    .deleteFrom('requests')
    .where('asked_at', '<', msAgo(database, 2 * ANSWERED_WITHIN_MS))
    .execute();
  await query
    .insertInto('requests')
    .values({ id, body: JSON.stringify(request), asked_at: nowMs, taken: 0 })
    .execute();
  for (const startMs = performance.now(); performance.now() - startMs < ANSWERED_WITHIN_MS; ) {
    await sleep(ASKER_POLL_MS);
    const answered = await removal.where('reply', 'is not', null).returning('reply').executeTakeFirst();
    if (answered?.reply) return JSON.parse(answered.reply);
    const isOverdue = performance.now() - startMs > TAKEN_WITHIN_MS;
    if (isOverdue && (await removal.where('taken', '=', 0).returning('id').executeTakeFirst())) return undefined;
  }
  throw NEVER_ANSWERED;
}

/** Answers requests until the function that it gives is called. Of several servers, one takes each. */
export function answerFromTable(database: Database, answer: (request: never) => Promise<unknown>): () => Promise<void> {
  const { query } = database;
  const stopping = new AbortController();
  let answering: Promise<unknown> = Promise.resolve();

  async function reply({ id, body }: { id: string; body: string }): Promise<void> {
    const json = JSON.stringify(await answer(JSON.parse(body) as never));
    await query.updateTable('requests').set({ reply: json }).where('id', '=', id).execute();
  }

  async function poll(): Promise<void> {
    // An older one was left by a command that was killed, and must not stop a server that starts later.
    const take = query
      .updateTable('requests')
      .set({ taken: 1 })
      .where('taken', '=', 0)
      .where('asked_at', '>', msAgo(database, TAKEN_WITHIN_MS))
      .returning(['id', 'body']);
    while (!stopping.signal.aborted) {
      // What goes wrong is for the asker to report, who gets no reply.
      answering = take
        .execute()
        .then((taken) => Promise.all(taken.map(reply)))
        .catch(() => {});
      await answering;
      await sleep(SERVER_POLL_MS, undefined, { ref: false });
    }
  }

  void poll();
  return async () => {
    stopping.abort();
    await Promise.race([answering, sleep(SERVER_POLL_MS, undefined, { ref: false })]);
  };
}
