import { type Compilable, type RawBuilder, sql } from 'kysely';
import { PlainError } from '../plain-error.ts';
import { type Database, statement } from './database.ts';

export type Migration = (database: Database) => Compilable[];

const [text, integer, real] = ['text', 'integer', 'double precision'];

function columnType(type: string): RawBuilder<unknown> {
  return sql.raw(type.includes('null') ? type : `${type} not null`);
}

function tableMaker({ query }: Database): (name: string, key: string[], columns: Record<string, string>) => Compilable {
  return (name, key, columns) =>
    Object.entries(columns)
      .reduce((made, [column, type]) => made.addColumn(column, columnType(type)), query.schema.createTable(name))
      .addPrimaryKeyConstraint(`${name}_key`, key as never[]);
}

function columnAdder({ query }: Database): (table: string, column: string, type: string) => Compilable {
  return (table, column, type) => query.schema.alterTable(table).addColumn(column, columnType(type));
}

/**
 * Never edit a migration that has been released: add another. A database's format is the number of migrations that it
 * has had.
 */
export const MIGRATIONS: readonly Migration[] = [
  (database) => {
    const { query, bytesType } = database;
    const table = tableMaker(database);
    return [
      table('settings', ['name'], { name: text, value: text }),
      table('worlds', ['id'], {
        id: text,
        name: text,
        invite: text,
        purpose: text,
        tiles_dug: real,
        changed_at: real,
        backed_up_at: real,
        holder: 'text null',
        held_until: real,
        token: integer,
      }),
      table('members', ['world', 'player'], {
        world: text,
        player: integer,
        name: text,
        role: text,
        key_hash: text,
        banned: integer,
        seen_at: real,
        pass_hash: 'text null',
        pass_until: real,
      }),
      query.schema.createIndex('members_by_key').on('members').columns(['world', 'key_hash']).unique(),
      table('records', ['world', 'kind', 'id'], { world: text, kind: text, id: real, crc: real, data: bytesType }),
      table('backups', ['world', 'id'], {
        world: text,
        id: real,
        reason: text,
        tiles_dug: real,
        bytes: integer,
        data: bytesType,
      }),
    ];
  },

  (database) => {
    const { query } = database;
    const table = tableMaker(database);
    const addColumn = columnAdder(database);
    return [
      table('member_keys', ['key_hash', 'world'], { key_hash: text, world: text, player: integer }),
      query.schema.createIndex('keys_by_member').on('member_keys').columns(['world', 'player']),
      query.insertInto('member_keys').expression(sql`select key_hash, world, player from members`),
      query.schema.dropIndex('members_by_key'),
      query.schema.alterTable('members').dropColumn('key_hash'),
      addColumn('members', 'kicked', `${integer} default 0`),
      table('return_requests', ['key_hash', 'world'], {
        key_hash: text,
        world: text,
        player: integer,
        code: integer,
        asked_at: real,
      }),
      query.schema.createIndex('requests_by_code').on('return_requests').columns(['world', 'code']).unique(),

      addColumn('worlds', 'last_player', `${integer} default 0`),
      query
        .updateTable('worlds')
        .set({ last_player: sql`(select coalesce(max(player), 0) from members where world = worlds.id)` }),
      addColumn('worlds', 'roster_version', `${real} default 0`),
      addColumn('worlds', 'rewound_by', 'text null'),
      addColumn('worlds', 'rewound_at', `${real} default 0`),

      table('contents', ['hash'], { hash: text, json: text, used_at: real }),
      table('requests', ['id'], { id: text, body: text, asked_at: real, taken: integer, reply: 'text null' }),

      addColumn('backups', 'made_at', `${real} default 0`),
      query.updateTable('backups').set(({ ref }) => ({ made_at: ref('id') })),
    ];
  },

  (database) => {
    const { query, bytesType } = database;
    const table = tableMaker(database);
    const addColumn = columnAdder(database);
    return [
      // Migrating to format 2 left these copies, which still hold worlds, members and invites that were deleted since.
      ...['settings', 'worlds', 'members', 'records'].map((name) =>
        query.schema.dropTable(`before_2_${name}`).ifExists(),
      ),
      table('journal', ['world', 'player', 'act', 'item', 'period', 'after_backup'], {
        world: text,
        player: integer,
        act: text,
        item: text,
        period: real,
        after_backup: real,
        name: text,
        count: real,
        at: real,
      }),
      table('host_links', ['name'], { name: text, key: text, max_worlds: 'integer null' }),
      query
        .insertInto('host_links')
        .columns(['name', 'key'])
        .expression(sql`select 'main', value from settings where name = 'hostKey'`),
      query.deleteFrom('settings').where('name', '=', 'hostKey'),
      addColumn('worlds', 'host_link', 'text null'),
      table('deleted_worlds', ['world'], { world: text, backup: real, days: integer, last_day: integer }),
      table('ended_keys', ['key_hash', 'world'], { key_hash: text, world: text, player: integer, why: text, at: real }),
      query.schema.createIndex('ended_keys_by_member').on('ended_keys').columns(['world', 'player']),
      addColumn('worlds', 'mods', `${text} default '[]'`),
      addColumn('worlds', 'waived_content', `${text} default '[]'`),
      addColumn('worlds', 'fault', `${text} default ''`),
      table('recording_parts', ['world', 'part'], {
        world: text,
        part: integer,
        version: text,
        build: text,
        pieces: integer,
        ticks: integer,
        bytes: integer,
        has_fault: integer,
        changed_at: real,
      }),
      table('recording_pieces', ['world', 'part', 'piece'], {
        world: text,
        part: integer,
        piece: integer,
        data: bytesType,
      }),
    ];
  },
];

/**
 * A database's format, or zero if it is empty. It only reads, and refuses a database that is newer or is not
 * Deepwick's.
 */
export async function formatOf(database: Database, name: string, migrations = MIGRATIONS): Promise<number> {
  const tables = await database.tableNames();
  if (tables.length === 0) return 0;
  const row = tables.includes('settings')
    ? await database.query
        .selectFrom('settings')
        .select('value')
        .where('name', '=', 'format')
        .executeTakeFirst()
        .catch(() => undefined)
    : undefined;
  const format = Number(row?.value);
  if (!(format >= 1)) throw new PlainError(`${name} holds other tables than Deepwick's, and was left untouched`);
  if (format > migrations.length) {
    throw new PlainError(`${name} is from a newer version of Deepwick (format ${format}), and was left untouched`);
  }
  return format;
}

/** In one transaction, so that a migration that fails leaves the database as it was. */
export async function migrate(database: Database, name: string, migrations = MIGRATIONS): Promise<void> {
  const { query } = database;
  const from = await formatOf(database, name, migrations);
  if (from === migrations.length) return;
  const value = String(migrations.length);
  const steps = [
    ...migrations.slice(from).flatMap((migration) => migration(database)),
    query
      .insertInto('settings')
      .values({ name: 'format', value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value })),
  ];
  // Leave a note for the next server's log, since a command may be the one that migrates.
  const note = { name: 'migration', value: JSON.stringify({ from, to: migrations.length }) };
  if (from > 0)
    steps.push(
      query
        .insertInto('settings')
        .values(note)
        .onConflict((conflict) => conflict.doNothing()),
    );
  try {
    await database.atomically(
      'write',
      steps.map((step) => statement(step)),
    );
  } catch (error) {
    // Another process that started at the same moment may have got there first.
    if ((await formatOf(database, name, migrations)) !== migrations.length) throw error;
  }
}
