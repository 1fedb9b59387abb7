import { afterAll, beforeAll, expect, test } from 'vitest';
import { newSecret, readLink } from '../../../shared/protocol/links.ts';
import { OPERATOR_REQUESTS } from '../../../shared/protocol/operator.ts';
import { jsonOf, linesOf, operatorOf } from '../../support/operator.ts';
import { codeOf } from '../../support/outcomes.ts';
import { ADMIN_TOKEN, cleanUp, clientOf, startServer, until } from '../../support/server.ts';
import { openRawTunnel } from '../../support/tunnel.ts';

let server;
let voided;
let operator;
beforeAll(async () => {
  server = await startServer();
  voided = await operatorOf(server);
  operator = await operatorOf(server);
});
afterAll(cleanUp);

test.each(Object.keys(OPERATOR_REQUESTS))('%s refuses every secret but the newest operator link', async (route) => {
  const world = await server.createWorld();
  if (route === 'recording') await world.join();
  const { hostLink } = await operator.call('public-url', { url: null });
  const samples = {
    world: world.id,
    player: 1,
    name: 'Taken',
    maxWorlds: 2,
    text: 'Hello',
    url: 'https://other.example/',
  };
  const fields = Object.fromEntries(Object.keys(OPERATOR_REQUESTS[route].shape).map((name) => [name, samples[name]]));
  const secrets = {
    none: undefined,
    empty: '',
    invite: world.invite,
    ownerKey: world.owner.key,
    hostKey: readLink(hostLink).host,
    adminToken: ADMIN_TOKEN,
    olderLink: voided.operatorKey,
  };
  const statusWith = async (operatorKey) => {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${operatorKey}` };
    const body = JSON.stringify({ ...fields, operatorKey });
    return (await fetch(`${server.url}api/operator/${route}`, { method: 'POST', headers, body })).status;
  };
  for (const [name, secret] of Object.entries(secrets)) expect(await statusWith(secret), name).toBe(403);
  expect(await statusWith(operator.operatorKey)).toBe(200);
});

test('bad input to the operator is refused by name, and changes nothing', async () => {
  const { id: world } = await server.createWorld();
  await operator.call('public-url', { url: null });
  expect({
    scheme: await codeOf(operator.call('public-url', { url: 'javascript:alert(1)' })),
    twoLines: await codeOf(operator.call('announce', { text: 'a\nb' })),
    long: await codeOf(operator.call('announce', { text: 'a'.repeat(241) })),
    blankName: await codeOf(operator.call('rename', { world, name: ' ' })),
    noWorld: await codeOf(operator.call('export', { world: 'zzzzzzzzzzzz' })),
    noMember: await codeOf(operator.call('kick', { world, player: 9 })),
    noRoute: await codeOf(operator.call('constructor')),
    publicUrl: (await operator.call('status')).publicUrl,
  }).toEqual({
    scheme: 'bad-request',
    twoLines: 'bad-request',
    long: 'bad-request',
    blankName: 'bad-request',
    noWorld: 'not-found',
    noMember: 'not-found',
    noRoute: 'not-found',
    publicUrl: null,
  });
});

test('the operator can ban an owner, who owns the world again once the ban is lifted', async () => {
  const world = await server.createWorld();
  const { session } = await server.joinBot(world.owner);
  await operator.call('ban', { world: world.id, player: 1 });
  await until(() => session.link.why === 'banned');
  expect(await codeOf(server.api('owner/reset', world.owner))).toBe('banned');
  await operator.call('unban', { world: world.id, player: 1 });
  expect((await server.joinBot(world.owner)).session.admission.role).toBe('owner');
});

test('the log tells of loads, joins, leaves, acts and backups, with names as fields, and no secret or chat', async () => {
  const world = await server.createWorld();
  const name = '"},{"level":"x" %s <b>';
  const guest = await world.join({ name });
  const heard = [];
  guest.session.onEvent((event) => heard.push(event.type));
  guest.session.act({ type: 'chat', text: 'a private word' });
  await until(() => heard.includes('chat'));
  await operator.call('announce', { text: 'a word to all' });
  const { pass } = await operator.call('owner-link', { world: world.id });
  const { invite } = await server.api('owner/ban', { ...world.owner, player: 2 });
  const ownLines = () => linesOf(server).filter((line) => line.world === world.id);
  await until(() => ownLines().some(({ msg }) => msg === 'unloaded a world'));
  for (const line of [
    { msg: 'loaded a world', worldName: 'Test world' },
    { msg: 'joined', player: 2, playerName: name },
    { msg: 'the operator acted', act: 'owner-link' },
    { msg: 'left', playerName: name, why: 'banned' },
    { msg: 'made a backup', reason: 'access' },
    { msg: 'the owner acted', act: 'ban', by: 'Owner', playerName: name },
  ])
    expect(ownLines()).toContainEqual(expect.objectContaining(line));
  const secrets = [world.invite, invite, pass, guest.key, world.owner.key, operator.operatorKey, ADMIN_TOKEN];
  expect([...secrets, 'a private word', 'a word to all'].filter((text) => server.log().includes(text))).toEqual([]);
});

test('a flood of refusals is a few lines, which count every one', async () => {
  const own = await startServer();
  for (let tries = 0; tries < 100; tries++)
    await codeOf(own.api('peek', { world: 'zzzzzzzzzzzz', invite: `guess-${tries}` }));
  const { refusals } = await jsonOf('status', '--data', own.data);
  expect(refusals).toMatchObject([{ reason: 'bad-invite', count: 100, route: 'peek', address: '127.0.0.1' }]);
  await own.stop();
  const lines = linesOf(own).filter(({ reason }) => reason === 'bad-invite');
  expect(lines.reduce((sum, { count }) => sum + count, 0)).toBe(100);
  expect(lines.length).toBeLessThan(10);
  expect(own.log()).not.toContain('guess');
});

test('the public address follows a tunnel, and outlasts a restart until the flag changes', async () => {
  const own = await startServer();
  const creation = (more) => ({ key: newSecret(), name: 'Mine', playerName: 'Me', ...more });
  const first = await openRawTunnel(own);
  const { hostLink } = await jsonOf('public-url', first.url, '--data', own.data);
  expect(await codeOf(clientOf(first.url).api('create', creation()))).toBe('host-link-needed');
  const { world, invite } = await clientOf(first.url).api('create', creation({ hostKey: readLink(hostLink).host }));
  const friend = await clientOf(first.url).joinBot({ world, invite, name: 'Friend' });
  await friend.leave();

  first.close();
  const second = await openRawTunnel(own);
  await jsonOf('public-url', second.url, '--data', own.data);
  expect((await clientOf(second.url).api('info', {})).publicUrl).toBe(second.url);
  const again = await clientOf(second.url).joinBot({ world, key: friend.key });
  expect(again.session.admission.playerName).toBe('Friend');
  expect((await jsonOf('world', 'owner-link', 'mine', '--data', own.data)).link).toMatch(`${second.url}#`);
  await again.leave();

  const publicUrlAfterRestart = async (last, args) => {
    await last.stop();
    const next = await startServer({ data: own.data, args });
    return [next, (await next.api('info', {})).publicUrl];
  };
  const [plain, kept] = await publicUrlAfterRestart(own, []);
  const [, flagged] = await publicUrlAfterRestart(plain, ['--public-url', 'https://dig.example']);
  expect({ kept, flagged }).toEqual({ kept: second.url, flagged: 'https://dig.example/' });
});

test('a device that reconnects by itself gives way to one on which its player has joined since', async () => {
  const world = await server.createWorld();
  const tunnel = await openRawTunnel(server);
  const endpoint = { url: tunnel.url };
  const older = await server.joinBot(world.owner, endpoint);
  tunnel.close();
  await until(() => older.session.link.state === 'reconnecting');
  const newer = await server.joinBot(world.owner);
  endpoint.url = server.url;
  await until(() => [older, newer].some(({ session }) => session.link.state === 'closed'));
  expect({ older: older.session.link.why, newer: newer.session.link.state }).toEqual({
    older: 'replaced',
    newer: 'open',
  });
  newer.session.drop();
  await until(() => newer.session.link.state !== 'reconnecting');
  expect(newer.session.link.state).toBe('open');
});
