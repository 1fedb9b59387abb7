import { randomInt } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { runToEnd, type SlicedJob } from '../../shared/sliced-job.ts';
import { type RecordChange, type StoredRecord, type WorldRecord, withChecksum } from '../records.ts';
import type { Store } from './database.ts';
import { type Database, inBatches, type Statement, statement, type Tables } from './database.ts';
import { type JournalLine, journalQuery, putJournalLines } from './journal.ts';
import { endKeys } from './members/ended-keys.ts';

export type WorldRow = Tables['worlds'];

/** All that is stored of one world. */
export interface Snapshot {
  world: Pick<WorldRow, 'id' | 'name' | 'invite' | 'tiles_dug'> &
    Partial<Pick<WorldRow, 'last_player' | 'mods' | 'host_link'>>;
  members: (Pick<Tables['members'], 'player' | 'name' | 'role' | 'banned' | 'seen_at'> & { key_hashes: string[] })[];
  records: StoredRecord[];
  journal?: JournalLine[];
}

export function newWorldId(): string {
  return Array.from({ length: 12 }, () => randomInt(36).toString(36)).join('');
}

/**
 * Compiled statements, cached by their number of rows, since building the query is most of what a save costs the game's
 * thread.
 */
const PUTS = new WeakMap<Database, Statement[]>();

function putBatch(database: Database, world: string, batch: readonly StoredRecord[]): Statement {
  const rows = batch.map(({ kind, id, crc, data }) => ({ world, kind, id, crc, data }));
  const puts = PUTS.get(database) ?? [];
  PUTS.set(database, puts);
  puts[rows.length] ??= {
    ...statement(
      database.query
        .insertInto('records')
        .values(rows)
        .onConflict((conflict) =>
          conflict
            .columns(['world', 'kind', 'id'])
            .doUpdateSet(({ ref }) => ({ crc: ref('excluded.crc'), data: ref('excluded.data') })),
        ),
    ),
    parameters: [],
  };
  return { ...puts[rows.length], parameters: rows.flatMap(Object.values) };
}

/** The statements that write records, built in slices so that other rooms can run in between. */
export function* putRecords(
  database: Database,
  world: string,
  records: readonly StoredRecord[],
): SlicedJob<Statement[]> {
  const statements: Statement[] = [];
  for (const batch of inBatches(records)) {
    statements.push(putBatch(database, world, batch));
    yield;
  }
  return statements;
}

/** The statements for a save. A collapse has thousands of changes, so they are built in slices. */
export async function changeRecords(
  database: Database,
  world: string,
  changes: readonly RecordChange[],
): Promise<Statement[]> {
  const statements: Statement[] = [];
  for (const batch of inBatches(changes)) {
    if (statements.length > 0) await setImmediate();
    const written = batch.filter((change): change is WorldRecord => change.data !== null).map(withChecksum);
    const dropped = batch.filter((change) => change.data === null);
    if (written.length > 0) statements.push(putBatch(database, world, written));
    statements.push(...dropRecords(database, world, dropped));
  }
  return statements;
}

function dropRecords({ query }: Database, world: string, records: readonly RecordChange[]): Statement[] {
  return [...new Set(records.map(({ kind }) => kind))].map((kind) => {
    const ids = records.filter((record) => record.kind === kind).map(({ id }) => id);
    return statement(
      query.deleteFrom('records').where('world', '=', world).where('kind', '=', kind).where('id', 'in', ids),
    );
  });
}

/** Stores a new world. With `guards`, it fails with `Superseded` unless each of them changes a row. */
export async function insertWorld(
  { main }: Store,
  { world, members, records, journal = [] }: Snapshot,
  purpose: WorldRow['purpose'],
  guards: Statement[] = [],
): Promise<void> {
  const row = {
    ...world,
    purpose,
    changed_at: Date.now(),
    backed_up_at: 0,
    holder: null,
    held_until: 0,
    token: 0,
    last_player: Math.max(world.last_player ?? 0, ...members.map(({ player }) => player)),
    roster_version: 0,
    rewound_by: null,
    rewound_at: 0,
    mods: world.mods ?? '[]',
    waived_content: '[]',
    fault: '',
  };
  const fresh = { world: world.id, kicked: 0, pass_hash: null, pass_until: 0 };
  const memberRows = members.map(({ key_hashes: _, ...member }) => ({ ...member, ...fresh }));
  const keyRows = members.flatMap(({ player, key_hashes }) =>
    key_hashes.map((key_hash) => ({ key_hash, world: world.id, player })),
  );
  await main.atomically('write', [
    ...guards,
    statement(main.query.insertInto('worlds').values(row)),
    ...inBatches(memberRows).map((batch) => statement(main.query.insertInto('members').values(batch))),
    ...inBatches(keyRows).map((batch) => statement(main.query.insertInto('member_keys').values(batch))),
    ...runToEnd(putRecords(main, world.id, records)),
    ...putJournalLines(main, world.id, journal),
  ]);
}

/** Deletes all that is stored of a world but its backups. */
export function dropWorld(database: Database, id: string): Statement[] {
  const { query } = database;
  const parts = ['records', 'journal', 'recording_parts', 'recording_pieces', 'return_requests', 'members'] as const;
  return [
    ...endKeys(database, 'deleted', id),
    ...parts.map((table) => statement(query.deleteFrom(table).where('world', '=', id))),
    statement(query.deleteFrom('worlds').where('id', '=', id)),
  ];
}

export function findWorld({ main }: Store, id: string): Promise<WorldRow | undefined> {
  return main.query.selectFrom('worlds').selectAll().where('id', '=', id).executeTakeFirst();
}

export async function setNeededContent(
  { main }: Store,
  id: string,
  needs: Partial<Pick<WorldRow, 'mods' | 'waived_content'>>,
): Promise<void> {
  await main.query.updateTable('worlds').set(needs).where('id', '=', id).execute();
}

export function listWorlds({ main }: Store): Promise<WorldRow[]> {
  return main.query.selectFrom('worlds').selectAll().orderBy('changed_at', 'desc').execute();
}

export function readRecords({ main }: Store, id: string, kinds: WorldRecord['kind'][]): Promise<StoredRecord[]> {
  return main.query.selectFrom('records').selectAll().where('world', '=', id).where('kind', 'in', kinds).execute();
}

/** A consistent snapshot of a world, even while it is being played and saved. */
export async function readSnapshot({ main }: Store, id: string): Promise<Snapshot | undefined> {
  const { query } = main;
  const [worlds, members, keys, records, journal] = await main.atomically('read', [
    statement(
      query
        .selectFrom('worlds')
        .select(['id', 'name', 'invite', 'tiles_dug', 'last_player', 'mods'])
        .where('id', '=', id),
    ),
    statement(
      query
        .selectFrom('members')
        .select(['player', 'name', 'role', 'banned', 'seen_at'])
        .where('world', '=', id)
        .orderBy('player'),
    ),
    statement(query.selectFrom('member_keys').selectAll().where('world', '=', id).orderBy('key_hash')),
    statement(
      query
        .selectFrom('records')
        .select(['kind', 'id', 'crc', 'data'])
        .where('world', '=', id)
        .orderBy('kind')
        .orderBy('id'),
    ),
    statement(journalQuery(main, id)),
  ]);
  if (worlds.rows.length === 0) return undefined;
  const byPlayer = new Map(
    (members.rows as Snapshot['members']).map((member) => [member.player, { ...member, key_hashes: [] as string[] }]),
  );
  for (const { player, key_hash } of keys.rows as Tables['member_keys'][])
    byPlayer.get(player)?.key_hashes.push(key_hash);
  return {
    world: worlds.rows[0],
    members: [...byPlayer.values()],
    records: records.rows,
    journal: journal.rows,
  } as Snapshot;
}
