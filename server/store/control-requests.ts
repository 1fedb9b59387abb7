// How a command reaches a server that runs: through a table, so that only someone who can write to the database can
// ask, and no port is opened. It is polled, since SQLite has no LISTEN and PostgreSQL's does not pass through PgBouncer.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type RawBuilder, sql } from 'kysely';
import { messageOf, PlainError } from '../plain-error.ts';
import type { Database } from './database.ts';
import { statement } from './database.ts';

const SERVER_POLL_MS = 250;
const ASKER_POLL_MS = 25;
const TAKEN_WITHIN_MS = 3000;
const ANSWERED_WITHIN_MS = 30_000;

const msAgo = ({ nowMs }: Database, ms: number): RawBuilder<number> => sql`${nowMs} - ${sql.lit(ms)}`;

/** The reply of one server, or undefined if none took the request, which then will never be carried out. */
export async function sendRequest<Reply>(database: Database, request: unknown): Promise<Reply | undefined> {
  const { query, nowMs } = database;
  const id = randomUUID();
  const removal = query.deleteFrom('requests').where('id', '=', id);
  await database
    .atomically('write', [
      statement(query.deleteFrom('requests').where('asked_at', '<', msAgo(database, 2 * ANSWERED_WITHIN_MS))),
      statement(query.insertInto('requests').values({ id, body: JSON.stringify(request), asked_at: nowMs, taken: 0 })),
    ])
    .catch((error) => {
      throw new PlainError(`cannot leave a request for the server in its database: ${messageOf(error)}`);
    });
  for (const startMs = performance.now(); performance.now() - startMs < ANSWERED_WITHIN_MS; ) {
    await sleep(ASKER_POLL_MS);
    const answered = await removal.where('reply', 'is not', null).returning('reply').executeTakeFirst();
    if (answered?.reply) return JSON.parse(answered.reply);
    const isOverdue = performance.now() - startMs > TAKEN_WITHIN_MS;
    if (isOverdue && (await removal.where('taken', '=', 0).returning('id').executeTakeFirst())) return undefined;
  }
  throw new PlainError('the server took a request and never answered; look at whether it was carried out');
}

/** Answers requests, and returns a function that stops doing so. Each request is taken by only one server. */
export function answerRequests(database: Database, answer: (request: never) => Promise<unknown>): () => Promise<void> {
  const { query } = database;
  const stopping = new AbortController();
  let answering: Promise<unknown> = Promise.resolve();

  async function reply({ id, body }: { id: string; body: string }): Promise<void> {
    const json = JSON.stringify(await answer(JSON.parse(body) as never));
    await query.updateTable('requests').set({ reply: json }).where('id', '=', id).execute();
  }

  async function poll(): Promise<void> {
    // An older request was left by a command that was killed, and must not stop a server that starts later.
    const take = query
      .updateTable('requests')
      .set({ taken: 1 })
      .where('taken', '=', 0)
      .where('asked_at', '>', msAgo(database, TAKEN_WITHIN_MS))
      .returning(['id', 'body']);
    // Read before updating, since a read takes no write lock, for which a save would wait.
    const look = query.selectFrom('requests').select('id').where('taken', '=', 0).compile();
    while (!stopping.signal.aborted) {
      // Errors are left for the asker to report, when it gets no reply.
      answering = query
        .executeQuery(look)
        .then(({ rows }) => (rows.length === 0 ? [] : take.execute()))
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
