import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PER_ADDRESS } from '../../../server/config.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { REQUESTS } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { newSecret, readLink } from '../../../shared/protocol/links.ts';
import { Session } from '../../../shared/replica/session.ts';
import { codeOf, tally } from '../../support/outcomes.ts';
import { ADMIN_TOKEN, cleanUp, cli, onCleanup, startServer, until } from '../../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(cleanUp);

const newWorldRequest = (more) => ({ key: newSecret(), name: 'Mine', playerName: 'Me', ...more });
const ownerRoutes = Object.keys(REQUESTS).filter((route) => route.startsWith('owner/'));
const SAMPLES = {
  player: 1,
  options: {},
  backup: 1,
  code: 1,
  role: 'guest',
  name: 'A',
  newKey: newSecret(),
  invite: 'guess',
};
const requiredOf = (route) =>
  Object.fromEntries(
    Object.entries(SAMPLES).filter(
      ([name]) => name === 'player' || REQUESTS[route].shape[name]?.isOptional() === false,
    ),
  );
const filled = (route, fields) =>
  Object.fromEntries(
    Object.entries({ ...requiredOf(route), ...fields }).filter(([name]) => name in REQUESTS[route].shape),
  );

/** `fetch` would not send a Host header of the caller's choosing. */
function raw({ port }, path, { method = 'POST', headers = {}, body = '{}' } = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      port,
      host: '127.0.0.1',
      path,
      method,
      headers: { 'content-type': 'application/json', ...headers },
    };
    request(options, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, text: (await response.toArray()).join('') }),
    )
      .on('error', reject)
      .end(method === 'POST' ? body : undefined);
  });
}

describe('creating a world', () => {
  test("a server on loopback lets its own machine's browser, and nothing that only passes for it", async () => {
    const create = async (headers) =>
      (await raw(server, '/api/create', { headers, body: JSON.stringify(newWorldRequest()) })).status;
    expect({
      own: await create({}),
      reboundName: await create({ host: 'rebound.example' }),
      otherOrigin: await create({ origin: 'https://other.example' }),
      forwarded: await create({ 'x-forwarded-for': '203.0.113.9' }),
      notJson: await create({ 'content-type': 'text/plain' }),
    }).toEqual({ own: 200, reboundName: 403, otherOrigin: 403, forwarded: 403, notJson: 400 });
  });

  test('with a public URL it takes the host link, which outlives a restart and is the only secret in the log', async () => {
    const args = ['--public-url', 'https://dig.example/', '--max-worlds', '1'];
    const first = await startServer({ args });
    const { host: hostKey } = readLink(
      (await until(() => first.log().match(/Open (https:\/\/dig\.example\/#\S+)/)))[1],
    );
    await first.stop();
    const again = await startServer({ args, data: first.data });
    const mine = newWorldRequest({ hostKey });
    for (const guess of [undefined, 'wrong'])
      expect(await codeOf(again.api('create', newWorldRequest({ hostKey: guess })))).toBe('host-link-needed');
    const { world, invite } = await again.api('create', mine);
    const guest = await again.joinBot({ world, invite });
    expect(await codeOf(again.api('create', newWorldRequest({ hostKey })))).toBe('too-many-worlds');
    expect(await codeOf(again.api('admin/stage', { world, stagings: [{ type: 'tunnels', tiles: 9 }] }))).toBe(
      'not-found',
    );
    expect(await codeOf(again.api('admin/delete', { world }))).toBe('not-found');
    await again.stop();
    expect([mine.key, invite, guest.key, ADMIN_TOKEN].filter((secret) => again.log().includes(secret))).toEqual([]);
  });

  test('the operator can open it to all, up to a limit for each address, which a forwarded address escapes only through a trusted proxy', async () => {
    for (const [args, afterLimit] of [
      [[], 429],
      [['--trust-proxy', '127.0.0.1'], 200],
    ]) {
      const open = await startServer({
        args: ['--open-creation', '--public-url', 'https://dig.example', ...args],
        token: '',
      });
      const create = async (from) =>
        (
          await raw(open, '/api/create', {
            headers: { 'x-forwarded-for': from },
            body: JSON.stringify(newWorldRequest()),
          })
        ).status;
      for (let made = 0; made < PER_ADDRESS.newWorldsPerHour; made++) expect(await create('203.0.113.1')).toBe(200);
      expect(await create('203.0.113.1')).toBe(429);
      expect(await create('203.0.113.2')).toBe(afterLimit);
      expect((await fetch(`${open.url}metrics`)).status).toBe(404);
      expect(await codeOf(open.api('admin/create', {}))).toBe('not-found');
      await open.stop();
    }
  });
});

test('a stranger gets the same refusal whether or not the world exists, from every route, and loads nothing', async () => {
  const own = await startServer();
  const world = await own.createWorld();
  for (const route of Object.keys(REQUESTS).filter((name) => 'world' in REQUESTS[name].shape)) {
    for (const extra of [{}, { invite: 'guess', playerName: 'Eve' }, { pass: 'guess' }]) {
      const [real, imagined] = await Promise.all(
        [world.id, 'zzzzzzzzzzzz'].map((id) =>
          raw(own, `/api/${route}`, { body: JSON.stringify(filled(route, { world: id, key: newSecret(), ...extra })) }),
        ),
      );
      expect(real, route).toMatchObject({ status: route.startsWith('admin/') ? 401 : 403, text: imagined.text });
    }
  }
  expect(await own.metric('deepwick_rooms')).toBe(0);
  expect((await fetch(`${own.url}metrics`, { headers: { authorization: 'Bearer guess' } })).status).toBe(401);
});

test("Colyseus's own routes do not exist, no other origin is let in, and odd headers and bodies harm nothing", async () => {
  const world = await server.createWorld();
  const { roomId } = (await world.join()).session.admission.seat;
  for (const path of ['joinOrCreate/world', 'create/world', 'join/world', `joinById/${roomId}`, `reconnect/${roomId}`])
    expect((await raw(server, `/matchmake/${path}`)).status).toBe(404);
  for (const path of ['/matchmake/', '/__healthcheck', '/../package.json', '/%2e%2e/cli.js', '/%', '/assets/'])
    expect([400, 404]).toContain((await raw(server, path, { method: 'GET' })).status);
  for (const method of ['POST', 'OPTIONS']) {
    const { headers } = await raw(server, '/api/info', {
      method,
      headers: { origin: 'https://other.example', 'x-forwarded-proto': 'https, http', host: 'a b' },
    });
    expect(Object.keys(headers).filter((name) => name.startsWith('access-control'))).toEqual([]);
  }
  const large = JSON.stringify({ hostKey: 'x'.repeat(20_000) });
  for (const headers of [{}, { 'transfer-encoding': 'chunked' }])
    expect((await raw(server, '/api/info', { headers, body: large })).status).toBe(413);
  expect((await raw(server, '/api/info', { headers: { 'content-encoding': 'gzip' } })).status).toBe(400);
});

test('the page comes compressed, with a strict content security policy', async () => {
  const { headers } = await raw(server, '/', { method: 'GET', headers: { 'accept-encoding': 'gzip, br' } });
  expect(headers).toMatchObject({ 'content-encoding': 'br', 'cache-control': 'no-cache' });
  expect(headers['content-security-policy']).toMatch(/^default-src 'none';script-src 'self';/);
  expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|data:/);
});

test('fuzz: every route answers any body with a clear refusal or a success, and no world changes', async () => {
  const own = await startServer({ execArgv: ['--max-old-space-size=96'] });
  const world = await own.createWorld();
  const before = await cli(['world', 'list', '--data', own.data, '--json']);
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.string({ unit: 'binary' }),
    fc.constantFrom('\0', "'; drop table worlds; --", 1e308, -1, 'a'.repeat(5000)),
  );
  for (const route of Object.keys(REQUESTS).filter((name) => !name.endsWith('create'))) {
    const fields = fc.record(Object.fromEntries(Object.keys(REQUESTS[route].shape).map((name) => [name, value])), {
      requiredKeys: [],
    });
    const bodies = fc.oneof(
      fields.map((some) => JSON.stringify(filled(route, { world: world.id, key: newSecret(), ...some }))),
      fc.json(),
      fc.string(),
      fc.constant('['.repeat(8000)),
    );
    const headers = route === 'admin/delete' ? {} : { authorization: `Bearer ${ADMIN_TOKEN}` };
    await fc.assert(
      fc.asyncProperty(bodies, async (body) => {
        const { status, text } = await raw(own, `/api/${route}`, { body, headers });
        const needsNoKey = ['info', 'standings', 'forget', 'admin/ticks'].includes(route);
        expect(status, route).toBeOneOf([400, 401, 403, 404, 409, 413, ...(needsNoKey ? [200] : [])]);
        expect(text.length).toBeLessThan(700);
      }),
      { numRuns: 80 },
    );
  }
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('create', 'admin/create'),
      fc.constantFrom('name', 'seed', 'options', 'playerName'),
      value,
      async (route, field, bad) => {
        fc.pre(!REQUESTS[route].shape[field]?.safeParse(bad).success);
        expect(await codeOf(own.api(route, { ...(route === 'create' && newWorldRequest()), [field]: bad }))).toBe(
          'bad-request',
        );
      },
    ),
  );
  expect(await cli(['world', 'list', '--data', own.data, '--json'])).toEqual(before);
  expect(own.log()).not.toContain('"error"');
});

describe.concurrent('the crew', () => {
  test('a guest cannot do what an owner can, nor can the owner of another world', async () => {
    const [world, other] = [await server.createWorld(), await server.createWorld()];
    const { key } = await world.join();
    for (const route of [...ownerRoutes, 'pass']) {
      const callWith = (each) => codeOf(server.api(route, filled(route, { world: world.id, key: each })));
      expect(await callWith(key), route).toBe('owner-only');
      expect(await callWith(other.owner.key), route).toBe('bad-key');
    }
  });

  test('a kicked guest may come back; a banned one may not, and the old invite is void', async () => {
    const world = await server.createWorld();
    const kicked = await world.join();
    const player = kicked.view.me.id;
    await server.api('owner/kick', { ...world.owner, player });
    await until(() => kicked.session.link.why === 'kicked');
    const banned = await world.join({ key: kicked.key });
    const { pass } = await server.api('pass', { world: world.id, key: kicked.key });
    const { invite } = await server.api('owner/ban', { ...world.owner, player });
    await until(() => banned.session.link.why === 'banned');
    expect({
      ownKey: await codeOf(world.join({ key: kicked.key, invite })),
      oldInvite: await codeOf(world.join()),
      pass: await codeOf(server.api('join', { world: world.id, key: newSecret(), pass })),
      newInvite: await codeOf(world.join({ invite })),
    }).toEqual({ ownKey: 'banned', oldInvite: 'bad-invite', pass: 'bad-pass', newInvite: 'ok' });
    expect(await codeOf(server.api('owner/ban', { ...world.owner, player: 1 }))).toBe('not-found');
    await server.api('owner/unban', { ...world.owner, player });
    expect((await world.join({ key: kicked.key })).view.me.id).toBe(player);
  });

  test('a private link moves a player to another device once, with their bag, and the operator can make one for the owner', async () => {
    const world = await server.createWorld();
    const old = await world.join({ key: world.owner.key });
    await world.stage({ type: 'give', player: 1, items: { tin: 4 } });
    const { link } = JSON.parse((await cli(['world', 'owner-link', world.id, '--data', server.data, '--json'])).stdout);
    const moved = await Session.join(server, { ...readLink(link), key: newSecret() });
    onCleanup(() => moved.leave());
    await until(() => old.session.link.why === 'signed-out');
    expect(moved.admission.role).toBe('owner');
    expect(moved.view.me.bag.get('tin')).toBe(4);
    expect(await codeOf(server.api('members', world.owner))).toBe('bad-key');
    expect(await codeOf(server.api('join', { ...readLink(link), key: newSecret() }))).toBe('bad-pass');
  });

  test('a full world turns a newcomer away until the owner makes room, and a page of another build is told to reload', async () => {
    const world = await server.createWorld({ maxPlayers: 2 });
    expect(tally(await Promise.all([1, 2, 3].map(() => codeOf(world.join()))))).toEqual({ ok: 2, 'world-full': 1 });
    await server.api('owner/options', { ...world.owner, options: { maxPlayers: 3 } });
    expect(await codeOf(world.join())).toBe('ok');
    expect(await codeOf(server.api('join', { ...world.owner, build: 'older' }))).toBe('outdated');
  });

  test('a reset starts again on a new seed with nothing but the crew, and a rollback undoes even that', async () => {
    const world = await server.createWorld({ difficulty: 'hard' });
    const bot = await world.join();
    const tile = tileAtColumn(2, 0);
    await world.stage({ type: 'cave', tile, radius: 0 }, { type: 'give', player: bot.view.me.id, items: { tin: 4 } });
    const facts = async (seed) => {
      await until(() => bot.view.terrain.generator.genesis.seed === seed);
      const { terrain, me, status } = bot.view;
      return { isDug: terrain.isOpen(tile), kindsInBag: me.bag.size, difficulty: status.options.difficulty };
    };
    await server.api('owner/reset', { ...world.owner, seed: 99 });
    expect(await facts(99)).toEqual({ isDug: false, kindsInBag: 0, difficulty: 'hard' });
    const [{ id }] = (await server.api('owner/backups', world.owner)).backups;
    await server.api('owner/rollback', { ...world.owner, backup: id });
    expect(await facts(1)).toEqual({ isDug: true, kindsInBag: 1, difficulty: 'hard' });
    await server.api('owner/delete', world.owner);
    await until(() => bot.session.link.why === 'deleted');
    const backups = JSON.parse((await cli(['world', 'backups', world.id, '--data', server.data, '--json'])).stdout);
    expect(backups.map(({ reason }) => reason)).toEqual(['deletion', 'rollback', 'reset']);
    expect(await codeOf(world.join())).toBe('bad-invite');
  });
});

test('a crew of 64 behind one address gets in, and past the limits more sockets, connections and players are turned away', async () => {
  const own = await startServer({ args: ['--max-players', '129'] });
  const worlds = await Promise.all([1, 2, 3].map(() => own.createWorld({ maxPlayers: 64 })));
  for (const world of worlds.slice(0, 2))
    expect(
      new Set((await Promise.all(Array.from({ length: 64 }, () => world.join()))).map(({ view }) => view.me.id)).size,
    ).toBe(64);
  expect({
    pastTheSockets: await codeOf(worlds[2].join()),
    withToken: await codeOf(worlds[2].join({}, own.admin)),
    pastThePlayers: await codeOf(worlds[2].join()),
  }).toEqual({ pastTheSockets: 'unreachable', withToken: 'ok', pastThePlayers: 'server-full' });
  const sockets = Array.from({ length: PER_ADDRESS.connections + 1 }, () =>
    connect(own.port, '127.0.0.1')
      .on('error', () => {})
      .resume(),
  );
  await Promise.race(sockets.map((socket) => once(socket, 'close')));
  for (const socket of sockets) socket.destroy();
  await until(async () => (await own.metric('deepwick_refusals_total{reason="too-many-connections"}')) >= 2);
  expect(await codeOf(callApi(own, 'info', {}))).toBe('ok');
});
