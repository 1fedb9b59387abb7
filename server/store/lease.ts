import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { JournalNote } from '../../shared/protocol/journal.ts';
import type { Rewind } from '../../shared/protocol/socket/notices.ts';
import { inSlices } from '../in-slices.ts';
import type { RecordChange, StoredRecord } from '../records.ts';
import type { Store } from './database.ts';
import { type Database, type Statement, Superseded, statement, type Tables } from './database.ts';
import { type JournalLine, putJournalLines, statementsForNotes } from './journal.ts';
import { changeRecords, dropWorld, putRecords } from './worlds.ts';

export const LEASE_MS = 7000;
const RENEW_MS = 2000;
/**
 * The grace for a lapsed lease. It is longer than between two renewals, so that a live lease holder always renews in
 * time.
 */
const LAST_CHANCE_MS = 2500;
const FOREVER_MS = 1e14;

/** The lease holder of a world that is being reset, rolled back or deleted. Any other lease holder is a room's id. */
export const ADMIN_LEASE_HOLDER = 'admin';

/** Whether a room has the world's lease, which it releases only after its last save. */
export function isLoaded({ holder }: Tables['worlds']): boolean {
  return holder !== null && holder !== ADMIN_LEASE_HOLDER;
}

/** Who holds a world, if anyone, and whether they have let the lease run out. */
export interface LeaseState {
  holder: string | null;
  hasLapsed: boolean;
}

export const NOT_LEASED: LeaseState = { holder: null, hasLapsed: false };

export async function leaseStateOf({ main }: Store, world: string): Promise<LeaseState> {
  const row = await main.query
    .selectFrom('worlds')
    .select(['holder', 'held_until', main.nowMs.as('now')])
    .where('id', '=', world)
    .executeTakeFirst();
  if (row?.holder == null) return NOT_LEASED;
  return { holder: row.holder, hasLapsed: row.held_until <= Number(row.now) };
}

/**
 * Call while no server runs on a data folder. Leases never expire there, so a server that was killed has left its own
 * behind.
 */
export async function releaseServerLeases({ query }: Database): Promise<void> {
  await query
    .updateTable('worlds')
    .set({ holder: null })
    .where('holder', 'is not', null)
    .where('held_until', '>', FOREVER_MS)
    .execute();
}

/**
 * The sole right to write one stored world. Every write checks the lease's token in the same transaction, so once
 * another process has taken over, this one can write nothing. Expiry only allows that takeover; by itself it blocks no
 * write.
 */
export class Lease {
  private readonly losing = new AbortController();
  /** Aborts when another writer has taken the world over, or it is gone. */
  readonly lost: AbortSignal = this.losing.signal;
  private readonly renewal?: NodeJS.Timeout;

  private constructor(
    private readonly store: Store,
    readonly world: string,
    private readonly holder: string,
    private readonly token: number,
  ) {
    if (!store.isExclusive) this.renewal = setInterval(() => this.write({}, []).catch(() => {}), RENEW_MS).unref();
  }

  /**
   * Takes a world's lease. Undefined if someone else holds it, or there is no such world. Nobody can renew while the
   * database is down, so the holder of a lapsed lease first gets a last chance to.
   */
  static async take(store: Store, world: string, holder: string): Promise<Lease | undefined> {
    const { query, nowMs } = store.main;
    // Random, since a counter would begin again for a world that is deleted and restored.
    const token = randomInt(1, 2 ** 31);
    const claim = query
      .updateTable('worlds')
      .set({ holder, token, held_until: Lease.expiry(store) })
      .where('id', '=', world)
      .returning('id');
    let claimed = await claim.where('holder', 'is', null).executeTakeFirst();
    if (claimed === undefined && (await leaseStateOf(store, world)).hasLapsed) {
      await sleep(LAST_CHANCE_MS);
      claimed = await claim.where((eb) => eb('holder', 'is', null).or('held_until', '<=', nowMs)).executeTakeFirst();
    }
    return claimed && new Lease(store, world, holder, token);
  }

  private static expiry({ main, isExclusive }: Store): ReturnType<typeof sql<number>> {
    return sql<number>`${main.nowMs} + ${sql.lit(isExclusive ? FOREVER_MS : LEASE_MS)}`;
  }

  /** Writes all of the changes and the journal's notes, or none, and resolves once they are flushed. */
  async save(changes: readonly RecordChange[], tilesDug: number, notes: readonly JournalNote[] = []): Promise<void> {
    const statements = await changeRecords(this.store.main, this.world, changes);
    statements.push(...(await statementsForNotes(this.store, this.world, notes)));
    await this.write({ tiles_dug: tilesDug, changed_at: Date.now() }, statements);
  }

  /**
   * Swaps the whole game for another. Members, the invite and the journal stay, and `addedLines` join the journal.
   * With `rewoundBy`, players are told.
   */
  async replace(
    records: readonly StoredRecord[],
    tilesDug: number,
    { rewoundBy, addedLines = [] }: { rewoundBy?: Rewind['by']; addedLines?: JournalLine[] } = {},
  ): Promise<void> {
    const { main } = this.store;
    const rewind = rewoundBy && { rewound_by: rewoundBy, rewound_at: Date.now() };
    return this.write({ tiles_dug: tilesDug, changed_at: Date.now(), fault: '', ...rewind }, [
      statement(main.query.deleteFrom('records').where('world', '=', this.world)),
      ...(await inSlices(putRecords(main, this.world, records))),
      ...putJournalLines(main, this.world, addedLines),
    ]);
  }

  deleteWorld(): Promise<void> {
    return this.write({}, dropWorld(this.store.main, this.world));
  }

  /** Releases the lease. Never rejects: if the database fails, it goes on trying in the background. */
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
      .where('holder', '=', this.holder);
  }

  private async write(summary: Partial<Tables['worlds']>, statements: Statement[]): Promise<void> {
    const guard = statement(this.fenced().set({ ...summary, held_until: Lease.expiry(this.store) }), true);
    try {
      await this.store.main.atomically('write', [guard, ...statements]);
    } catch (error) {
      if (error instanceof Superseded) this.losing.abort();
      throw error;
    }
  }
}
