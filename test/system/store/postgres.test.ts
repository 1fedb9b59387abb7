import { readFileSync } from 'node:fs';
import { sql } from 'kysely';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { unpackArchive } from '../../../server/store/archive.ts';
import { backUp } from '../../../server/store/backups.ts';
import { Lease } from '../../../server/store/lease.ts';
import { openStore } from '../../../server/store/store.ts';
import { insertWorld, listWorlds } from '../../../server/store/worlds.ts';
import expected from '../../fixtures/format-1/expected.json';
import { cleanUp, cli, onCleanup } from '../../support/server.ts';
import { lacks, startPgBouncer, startPostgres } from '../../support/services.ts';

afterAll(cleanUp);

describe.skipIf(lacks('postgres', 'pgbouncer', 'openssl'))('PostgreSQL', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres({ hasTls: true });
  });

  async function open(databaseUrl) {
    const store = await openStore({ databaseUrl, role: 'server' });
    onCleanup(store.close);
    return store;
  }

  async function databaseWith(statements) {
    const client = new pg.Client(await postgres.newDatabase());
    await client.connect();
    await client.query(statements).finally(() => client.end());
    return `postgres://${client.user}@${client.host}:${client.port}/${client.database}`;
  }

  test.each(['session', 'transaction'])(
    'keeps a world behind PgBouncer in %s mode, and still ends a stalled transaction',
    async (mode) => {
      const store = await open(await startPgBouncer(await postgres.newDatabase(), mode));
      await insertWorld(store, await unpackArchive(readFileSync('test/fixtures/format-1/late-game.deepwick')), 'play');
      const lease = await Lease.take(store, expected.id, 'room');
      await lease.save([], 7);
      await lease.release();
      expect(await backUp(store, expected.id, 'manual')).toMatchObject({ tilesDug: 7 });
      const [{ rows }] = await store.main.atomically('write', [
        { sql: 'show idle_in_transaction_session_timeout', parameters: [] },
      ]);
      expect(rows).toEqual([{ idle_in_transaction_session_timeout: '5s' }]);
    },
  );

  test("is used though extensions have views and tables in it, and refused if it has another program's", async () => {
    const extended =
      'create extension pg_stat_statements; create table shapes (); alter extension pg_stat_statements add table shapes';
    expect(await listWorlds(await open(await databaseWith(extended)))).toEqual([]);
    await expect(open(await databaseWith('create table orders ()'))).rejects.toThrow('other tables');
  });

  test('with a certificate that it signed itself, is encrypted under sslmode=require and refused under verify-full', async () => {
    const url = await postgres.newDatabase();
    const { main } = await open(`${url}?sslmode=require`);
    expect((await sql`select ssl from pg_stat_ssl where pid = pg_backend_pid()`.execute(main.query)).rows).toEqual([
      { ssl: true },
    ]);
    await expect(open(`${url}?sslmode=verify-full`)).rejects.toThrow(/self.signed/);
  });

  test('takes the URLs that psql takes: prefer and allow, with TLS or without, and a socket with no host', async () => {
    const plain = await startPostgres();
    const [withTls, withoutTls] = [await postgres.newDatabase(), await plain.newDatabase('plain')];
    async function isEncrypted(url) {
      const { main } = await open(url);
      return (await sql`select ssl from pg_stat_ssl where pid = pg_backend_pid()`.execute(main.query)).rows[0].ssl;
    }
    expect({
      preferWith: await isEncrypted(`${withTls}?sslmode=prefer`),
      preferWithout: await isEncrypted(`${withoutTls}?sslmode=prefer`),
      allowWithout: await isEncrypted(`${withoutTls}?sslmode=allow`),
    }).toEqual({ preferWith: true, preferWithout: false, allowWithout: false });
    await expect(open(`${withoutTls}?sslmode=require`)).rejects.toThrow(/SSL/);
    const socket = `postgresql://deepwick@/plain?host=${plain.socketFolder}&port=${new URL(withoutTls).port}&sslmode=require`;
    expect(await cli(['world', 'list', '--database-url', socket])).toMatchObject({ code: 0, stderr: '' });
  });

  test('that is empty is not taken for a server with no worlds, and is left empty', async () => {
    const url = await postgres.newDatabase();
    for (const command of ['backup', 'list'])
      expect(await cli(['world', command, '--database-url', url])).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('no Deepwick data'),
      });
  });
});
