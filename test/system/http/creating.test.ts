import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PER_ADDRESS } from '../../../server/config.ts';
import { execute, SqliteThread } from '../../../server/store/sqlite/thread.ts';
import { newSecret, readLink } from '../../../shared/protocol/links.ts';
import { jsonOf, linesOf } from '../../support/operator.ts';
import { codeOf, tally } from '../../support/outcomes.ts';
import { raw } from '../../support/raw-http.ts';
import { ADMIN_TOKEN, cleanUp, clientOf, startServer, tempFolder } from '../../support/server.ts';
import { lacks, startPostgres } from '../../support/services.ts';
import { openRawTunnel } from '../../support/tunnel.ts';

afterAll(cleanUp);

const creation = (more) => ({ key: newSecret(), name: 'Mine', playerName: 'Me', ...more });
const postCreation = (server, headers) => raw(server, '/api/create', { headers, body: JSON.stringify(creation()) });

describe('a server on loopback', () => {
  let server;
  beforeAll(async () => {
    server = await startServer();
  });

  test('lets its own machine create worlds, and nothing that only passes for it', async () => {
    const statusWith = async (headers) => (await postCreation(server, headers)).status;
    expect({
      own: await codeOf(server.api('create', creation())),
      reboundName: await statusWith({ host: `rebound.example:${server.port}` }),
      otherOrigin: await statusWith({ origin: 'https://other.example' }),
      forwarded: await statusWith({ 'x-forwarded-for': '203.0.113.9' }),
      notJson: await statusWith({ 'content-type': 'text/plain' }),
    }).toEqual({ own: 'ok', reboundName: 403, otherOrigin: 403, forwarded: 403, notJson: 400 });
  });

  test('creates nothing for a caller behind a raw tunnel, whatever host they name', async () => {
    const before = await server.metric('deepwick_stored_worlds');
    const { url } = await openRawTunnel(server);
    expect((await clientOf(url).api('info', {})).mayCreate).toBe(false);
    expect(await codeOf(clientOf(url).api('create', creation()))).toBe('host-link-needed');
    expect((await postCreation(new URL(url), { host: `127.0.0.1:${server.port}` })).status).toBe(307);
    expect(await server.metric('deepwick_stored_worlds')).toBe(before);
  });

  test('answers on its second port only to create, and only for its own page', async () => {
    const second = new URL((await postCreation(server)).headers.location);
    expect({
      ownPage: (await postCreation(second, { origin: `http://localhost:${server.port}` })).status,
      otherPort: (await postCreation(second, { origin: 'http://localhost:1' })).status,
      otherRoute: (await raw(second, '/api/info')).status,
    }).toEqual({ ownPage: 200, otherPort: 404, otherRoute: 404 });
  });

  test('still lets its own machine create after a public address was set, and says where', async () => {
    await jsonOf('public-url', 'https://closed-tunnel.example', '--data', server.data);
    await server.stop();
    const again = await startServer({ data: server.data });
    expect(await codeOf(again.api('create', creation()))).toBe('ok');
    expect(again.log()).toContain(`Open ${again.url} to create a world`);
  });
});

describe.for(['SQLite', 'PostgreSQL'])('host links on %s', (kind) => {
  test.skipIf(kind === 'PostgreSQL' && lacks('postgres'))(
    'are never logged, outlive a restart, keep to their caps and can be revoked',
    async () => {
      const database = kind === 'SQLite' ? [] : ['--database-url', await (await startPostgres()).newDatabase()];
      const args = [...database, '--public-url', 'https://dig.example/', '--max-worlds', '5'];
      const first = await startServer({ args });
      const hostLink = (...words) => jsonOf('host-link', ...words, '--data', first.data, ...database);
      const keyFrom = async (...words) => readLink((await hostLink(...words)).link).host;
      const [main, anna] = await Promise.all([keyFrom(), keyFrom('add', 'Anna', '--worlds', '2')]);
      await first.stop();
      const server = await startServer({ args, data: first.data });
      const createWith = (hostKey) => codeOf(server.api('create', creation({ hostKey })));

      for (const guess of [undefined, '', 'wrong']) expect(await createWith(guess)).toBe('host-link-needed');
      const annas = creation({ hostKey: anna });
      const { world } = await server.api('create', annas);
      expect(tally(await Promise.all([anna, anna, anna].map(createWith)))).toEqual({ ok: 1, 'host-link-full': 2 });
      expect((await server.api('create', annas)).world).toBe(world);
      expect(await codeOf(server.api('admin/delete', { world }))).toBe('not-found');
      await server.api('owner/delete', { world, key: annas.key });
      expect(await createWith(anna)).toBe('ok');
      expect(await hostLink('list')).toEqual([
        { name: 'main', worlds: 0, maxWorlds: null },
        { name: 'Anna', worlds: 2, maxWorlds: 2 },
      ]);

      await Promise.all([hostLink('revoke', 'Anna'), hostLink('revoke', 'main')]);
      expect({ anna: await createWith(anna), main: await createWith(main) }).toEqual({
        anna: 'host-link-needed',
        main: 'host-link-needed',
      });
      const next = await keyFrom();
      expect(tally(await Promise.all([next, next, next, next].map(createWith)))).toEqual({
        ok: 3,
        'too-many-worlds': 1,
      });
      await server.stop();
      const log = first.log() + server.log();
      expect([main, anna, next, annas.key, ADMIN_TOKEN].filter((secret) => log.includes(secret))).toEqual([]);
    },
  );
});

test.for([
  { args: [], otherAddress: 429 },
  { args: ['--trust-proxy', '127.0.0.1'], otherAddress: 200 },
])(
  'open creation has a limit for each address, which is a forwarded one only with $args',
  async ({ args, otherAddress }) => {
    const server = await startServer({
      args: ['--open-creation', '--public-url', 'https://dig.example', ...args],
      token: '',
    });
    const createFrom = async (address) => (await postCreation(server, { 'x-forwarded-for': address })).status;
    for (let made = 0; made < PER_ADDRESS.newWorldsPerHour; made++) expect(await createFrom('203.0.113.1')).toBe(200);
    expect(await createFrom('203.0.113.1')).toBe(429);
    expect(await createFrom('203.0.113.2')).toBe(otherAddress);
    expect((await fetch(`${server.url}metrics`)).status).toBe(404);
    expect(await codeOf(server.api('admin/create', {}))).toBe('not-found');
  },
);

test('the metrics token reads the metrics, and makes no world', async () => {
  const server = await startServer({ args: ['--metrics-token', 'scraper', '--public-url', 'https://dig.example'] });
  const scraper = clientOf(server.url, 'scraper');
  expect(await scraper.metric('deepwick_max_worlds')).toBe(200);
  await expect(scraper.metric('deepwick_no_such_thing')).rejects.toThrow('there is no metric');
  expect(await codeOf(scraper.api('admin/create', {}))).toBe('bad-token');
  expect((await postCreation(server, { authorization: 'Bearer scraper' })).status).toBe(403);
});

test('a migration is logged once, and the host link from before it still works', async () => {
  const data = tempFolder();
  copyFileSync('test/fixtures/format-2/worlds.db', join(data, 'worlds.db'));
  const hostKey = newSecret();
  await SqliteThread.during((thread) =>
    execute(thread.on(join(data, 'worlds.db')), `INSERT INTO settings VALUES ('hostKey', '${hostKey}')`),
  );
  const migrationsLogged = [];
  for (let starts = 0; starts < 2; starts++) {
    const server = await startServer({ data });
    expect((await server.api('info', { hostKey })).isHostKey).toBe(true);
    await server.stop();
    migrationsLogged.push(linesOf(server).filter(({ msg }) => msg.startsWith('migrated')));
  }
  expect(migrationsLogged).toMatchObject([[{ from: 2, to: 3 }], []]);
});
