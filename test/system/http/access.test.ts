import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import manifest from '../../../package.json';
import { PER_ADDRESS } from '../../../server/config.ts';
import { builtPath } from '../../../server/paths.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { REQUESTS } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { newSecret, readLink } from '../../../shared/protocol/links.ts';
import { Session } from '../../../shared/replica/session.ts';
import { jsonOf, linesOf } from '../../support/operator.ts';
import { codeOf, tally } from '../../support/outcomes.ts';
import { raw } from '../../support/raw-http.ts';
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

test('only a file with a hash in its name is cached for good', async () => {
  const cachingOf = async (path) => (await fetch(new URL(path, server.url))).headers.get('cache-control');
  const [, script] = (await (await fetch(server.url)).text()).match(/src="([^"]*assets[^"]+)"/);
  expect(await cachingOf(script)).toContain('immutable');
  for (const path of ['browser-check.js', 'licenses.txt', 'operator'])
    expect(await cachingOf(path), path).toBe('no-cache');
});

test('the page and the server each come with the licences of what they bundle', async () => {
  const page = await (await fetch(`${server.url}licenses.txt`)).text();
  for (const notice of [
    /^Deepwick\n\nMIT/,
    /^three \d.*\n\n[\s\S]*?three\.js authors/m,
    /^preact \d/m,
    /^@colyseus\/schema \d/m,
  ])
    expect(page).toMatch(notice);
  const bundled = readFileSync(builtPath('licenses.txt'), 'utf8');
  for (const notice of [/^express \d/m, /^prom-client \S+ \(Apache-2.0\)\n\n\s*Apache License/m])
    expect(bundled).toMatch(notice);
});

test('the version and the build are the same in the start line, /healthz, status, the metrics and info', async () => {
  const { release } = await server.api('info', {});
  expect(release).toEqual({ version: manifest.version, build: expect.stringMatching(/^[0-9a-f]{8}$/) });
  expect(await until(() => linesOf(server).find(({ url }) => url))).toMatchObject(release);
  expect(await (await fetch(`${server.url}healthz`)).json()).toMatchObject(release);
  expect(await jsonOf('status', '--data', server.data)).toMatchObject(release);
  expect(await server.metric(`deepwick_build_info{version="${release.version}",build="${release.build}"}`)).toBe(1);
});

test('a cookie gives its key back only with what the address of its own page holds', async () => {
  const world = await server.createWorld();
  const joined = await raw(server, '/api/join', { body: JSON.stringify(world.owner) });
  const [cookie] = joined.headers['set-cookie'][0].split(';');
  const ask = (cookie, cookieKey) =>
    raw(server, '/api/standings', { headers: { cookie }, body: JSON.stringify({ keys: [], cookieKey }) });
  const keysFor = async (...given) => JSON.parse((await ask(...given)).text).standings.map(({ key }) => key);
  const { cookieKey } = JSON.parse(joined.text);
  expect(cookie).not.toContain(world.owner.key);
  expect({
    cookieAlone: await keysFor(cookie),
    addressAlone: await keysFor('', cookieKey),
    guessed: await keysFor(cookie, newSecret()),
    damaged: await keysFor(cookie.slice(0, -9), cookieKey),
    both: await keysFor(cookie, cookieKey),
  }).toEqual({ cookieAlone: [], addressAlone: [], guessed: [], damaged: [], both: [world.owner.key] });

  const clearCookie = `deepwick-${world.id}-1=${world.owner.key}`;
  expect(await keysFor(clearCookie)).toEqual([world.owner.key]);
  const [replaced] = (await ask(clearCookie)).headers['set-cookie'][0].split(';');
  expect({ alone: await keysFor(replaced), both: await keysFor(replaced, cookieKey) }).toEqual({
    alone: [],
    both: [world.owner.key],
  });
});

test("a banned key learns neither the world's later name nor its new invite", async () => {
  const creation = newWorldRequest();
  const { world, invite } = await server.api('create', creation);
  const [founder, heir] = [
    { world, key: creation.key },
    { world, key: newSecret() },
  ];
  await server.api('join', { ...heir, invite, playerName: 'Heir' });
  await server.api('owner/hand-over', { ...founder, player: 2 });
  await server.api('owner/ban', { ...heir, player: 1 });
  expect((await server.api('create', creation)).world).not.toBe(world);
  await server.api('owner/rename', { ...heir, name: 'Secret' });
  expect((await server.api('standings', { keys: [founder] })).standings).toMatchObject([
    { state: 'banned', worldName: '' },
  ]);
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
        const needsNoKey = ['info', 'standings', 'forget', 'admin/ticks', 'admin/processes'].includes(route);
        expect(status, route).toBeOneOf([400, 401, 403, 404, 409, 413, ...(needsNoKey ? [200] : [])]);
        if (status !== 200) expect(text.length, route).toBeLessThan(700);
      }),
      { numRuns: 40 },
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
