import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { RecordChange } from '../save/records.ts';
import { type Statement, Superseded, statement } from './database.ts';
import type { Store } from './store.ts';
import { changeRecords, dropWorld, putRecords, type StoredRecord } from './worlds.ts';

const LEASE_MS = 10_000;
const RENEW_MS = 2500;
const FOREVER_MS = 1e14;

/** Who holds a world and has not let the lease run out, or null. */
export async function holderOf({ main }: Store, world: string): Promise<string | null> {
  const row = await main.query
    .selectFrom('worlds')
    .select('holder')
    .where('id', '=', world)
    .where('held_until', '>', main.nowMs)
    .executeTakeFirst();
  return row?.holder ?? null;
}

/**
 * The sole right to write one stored world. Every write checks its token in the same transaction, so once another has
 * taken over, this one can write nothing. Running out only allows that takeover; by itself it stops nothing.
 */
export class Lease {
  private readonly losing = new AbortController();
  /** Aborts when another writer has taken the world over, or it is gone. */
  readonly lost: AbortSignal = this.losing.signal;
  private readonly renewal?: NodeJS.Timeout;

  private constructor(
    private readonly store: Store,
    readonly world: string,
    private readonly token: number,
  ) {
    if (!store.isExclusive) this.renewal = setInterval(() => this.write({}, []).catch(() => {}), RENEW_MS).unref();
  }

  /** Undefined if someone else holds the world, or there is none. */
  static async take(store: Store, world: string, holder: string): Promise<Lease | undefined> {
    const { query, nowMs } = store.main;
    const row = await query
      .updateTable('worlds')
      .set((eb) => ({ holder, token: eb('token', '+', 1), held_until: Lease.expiry(store) }))
      .where('id', '=', world)
      .where((eb) => eb.or([eb('holder', 'is', null), eb('held_until', '<=', nowMs)]))
      .returning('token')
      .executeTakeFirst();
    return row && new Lease(store, world, row.token);
  }

  private static expiry({ main, isExclusive }: Store): ReturnType<typeof sql<number>> {
    return sql<number>`${main.nowMs} + ${sql.lit(isExclusive ? FOREVER_MS : LEASE_MS)}`;
  }

  /** Writes all of the changes or none, and resolves once they are flushed. */
  async save(changes: readonly RecordChange[], tilesDug: number): Promise<void> {
    const statements = await changeRecords(this.store.main, this.world, changes);
    await this.write({ tiles_dug: tilesDug, changed_at: Date.now() }, statements);
  }

  /** Swaps the whole game for another. Members and the invite stay. */
  replace(records: readonly StoredRecord[], tilesDug: number): Promise<void> {
    const { main } = this.store;
    return this.write({ tiles_dug: tilesDug, changed_at: Date.now() }, [
      statement(main.query.deleteFrom('records').where('world', '=', this.world)),
      ...putRecords(main, this.world, records),
    ]);
  }

  deleteWorld(): Promise<void> {
    return this.write({}, dropWorld(this.store.main, this.world));
  }

  /** Never rejects. If the database fails, it goes on trying in the background. */
  async release(): Promise<void> {
    clearInterval(this.renewal);
    try {
      await this.fenced().set({ holder: null }).execute();
    } catch {
      void sleep(RENEW_MS, undefined, { ref: false }).then(() => this.release());
    }
  }

  private fenced() {
    return this.store.main.query
      .updateTable('worlds')
      .where('id', '=', this.world)
      .where('token', '=', this.token)
      .where('holder', 'is not', null);
  }

  private async write(summary: { tiles_dug?: number; changed_at?: number }, statements: Statement[]): Promise<void> {
    const guard = statement(this.fenced().set({ ...summary, held_until: Lease.expiry(this.store) }), true);
    try {
      await this.store.main.atomically('write', [guard, ...statements]);
    } catch (error) {
      if (error instanceof Superseded) this.losing.abort();
      throw error;
    }
  }
}
