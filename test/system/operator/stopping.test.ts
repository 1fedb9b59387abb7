import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { askRunningServer, awaitCleanStop } from '../../../server/admin/server/control.ts';
import { openStore } from '../../../server/store/store.ts';
import { jsonOf } from '../../support/operator.ts';
import { codeOf } from '../../support/outcomes.ts';
import { cleanUp, cli, startServer, until } from '../../support/server.ts';
import { lacks, startPostgres, startRedis } from '../../support/services.ts';

afterAll(cleanUp);

async function runSql(location, text) {
  const store = await openStore({ ...location, role: 'writer' });
  await sql.raw(text).execute(store.main.query).finally(store.close);
}

describe.concurrent('on SQLite', () => {
  test('stop fails and names the world whose last save did, even if the server is back at once', async () => {
    const server = await startServer();
    const location = { data: server.data };
    const world = await server.createWorld();
    await world.join();
    await runSql(
      location,
      "CREATE TRIGGER no_room BEFORE INSERT ON records BEGIN SELECT RAISE(FAIL, 'the disk is full'); END",
    );
    const stop = await askRunningServer(location, { type: 'stop', seconds: 0 });
    await until(() => server.child.exitCode === 1);
    await startServer(location);
    await expect(awaitCleanStop(location, stop)).rejects.toThrow(`could not save the latest play of ${world.id}`);
  });

  test('stop fails if the server dies during the countdown', async () => {
    const server = await startServer();
    const stop = await askRunningServer({ data: server.data }, { type: 'stop', seconds: 600 });
    await server.stop('SIGKILL');
    await expect(awaitCleanStop({ data: server.data }, { ...stop, deadlineMs: 0 })).rejects.toThrow(
      'did not record that it saved',
    );
  });
});

describe.skipIf(lacks('postgres', 'redis-server')).concurrent('on PostgreSQL', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });

  test('a clean stop is clean, though an earlier server was killed', async () => {
    const args = ['--database-url', await postgres.newDatabase()];
    const killed = await startServer({ args });
    const bot = await (await killed.createWorld()).join();
    await killed.stop('SIGKILL');
    await bot.leave();
    await startServer({ args });
    expect(await cli(['stop', '--in', '0', ...args])).toMatchObject({ code: 0, stderr: '' });
  });

  test('stop ends every process of its cluster, and other clusters on the same Redis hear nothing', async () => {
    const redis = await startRedis();
    const startIn = async (databaseUrl, number, node) => {
      const place = ['--database-url', databaseUrl];
      return {
        ...(await startServer({ args: [...place, '--redis-url', `${redis.url}/${number}`, '--node', node] })),
        place,
      };
    };
    const own = await postgres.newDatabase();
    const [a, b, ...others] = await Promise.all([
      startIn(own, 0, 'a'),
      startIn(own, 0, 'b'),
      startIn(await postgres.newDatabase(), 1, 'a'),
      startIn(await postgres.newDatabase(), 0, 'a'),
    ]);
    await codeOf(a.api('peek', { world: 'zzzzzzzzzzzz', invite: 'guess' }));
    expect(await jsonOf('stop', '--in', '0', ...a.place)).toEqual({ stopped: true });
    for (const each of [a, b]) await until(() => each.child.exitCode === 0);
    for (const other of others)
      expect(await jsonOf('status', ...other.place)).toMatchObject({ stopsAtMs: null, refusals: [] });
  });
});
