import { type Kysely, sql } from 'kysely';
import { type Database, statement } from './database.ts';
import { MIGRATIONS, migrate } from './migrations.ts';

type AnyTables = Kysely<Record<string, Record<string, unknown>>>;

/**
 * Fills an empty database with what an older one would hold after its migration, so that a command which only reads
 * leaves that one to the version that wrote it. Backups are listed in the copy, without their data.
 */
export async function copyMigrated(source: Database, format: number, copy: Database): Promise<void> {
  const [from, to] = [source.query, copy.query] as unknown as AnyTables[];
  await migrate(copy, 'the copy', MIGRATIONS.slice(0, format));
  const tables = (await to.introspection.getTables()).filter(({ name }) => !name.startsWith('before_'));
  const reads = tables.map(({ name: table, columns }) =>
    from
      .selectFrom(table)
      .select(
        columns.map(({ name }) => (table === 'backups' && name === 'data' ? sql.lit('') : sql.ref(name)).as(name)),
      ),
  );
  const results = await source.atomically(
    'read',
    reads.map((read) => statement(read)),
  );
  const writes = tables.flatMap(({ name }, at) => [
    to.deleteFrom(name),
    ...results[at].rows.map((row) => to.insertInto(name).values(row as Record<string, unknown>)),
  ]);
  await copy.atomically(
    'write',
    writes.map((write) => statement(write)),
  );
  await migrate(copy, 'the copy');
}
