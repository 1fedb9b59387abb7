import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { execute, SqliteThread, sqliteDatabase } from '../../../server/store/sqlite/thread.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { REQUESTS } from '../../../shared/protocol/api.ts';
import { MAX_RETURN_REQUESTS } from '../../../shared/protocol/limits.ts';
import { newSecret } from '../../../shared/protocol/links.ts';
import { codeOf, tally } from '../../support/outcomes.ts';
import { cleanUp, cli, startServer, tempFolder, until } from '../../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(cleanUp);

const times = (count, make) => Array.from({ length: count }, make);
const listing = (world, at = server) => at.api('members', world.owner);

/** A member who has a seat and never takes it. */
async function enrol(world, playerName, at = server) {
  const me = { world: world.id, key: newSecret() };
  const { player } = await at.api('join', { ...me, invite: world.invite, playerName });
  return { me, player };
}

async function ask(world, player) {
  const me = { world: world.id, key: newSecret() };
  return { me, ...(await server.api('ask-to-return', { ...me, invite: world.invite, player })) };
}

describe('limits', () => {
  test('990 newcomers whom a full world refuses leave no member behind', async () => {
    const own = await startServer();
    const world = await own.createWorld({ maxPlayers: 1 });
    await world.join();
    const codes = [];
    for (let round = 0; round < 10; round++)
      codes.push(...(await Promise.all(times(99, () => codeOf(enrol(world, 'Eve', own))))));
    expect(tally(codes)).toEqual({ 'world-full': 990 });
    await own.api('owner/options', { ...world.owner, options: { maxPlayers: 2 } });
    expect((await enrol(world, 'Late', own)).player).toBe(3);
    expect((await listing(world, own)).members).toHaveLength(3);
  });

  test('--max-worlds holds among creations at once, and one that is sent again is still answered', async () => {
    const own = await startServer({ args: ['--max-worlds', '3'] });
    const request = () => ({ key: newSecret(), name: 'Mine', playerName: 'Me' });
    const repeated = request();
    const answers = await Promise.all(times(4, () => own.api('create', repeated)));
    expect(new Set(answers.map(({ world }) => world)).size).toBe(1);
    expect(tally(await Promise.all(times(14, () => codeOf(own.api('create', request())))))).toEqual({
      ok: 2,
      'too-many-worlds': 12,
    });
    expect(await own.api('create', repeated)).toEqual(answers[0]);
  });

  test('only so many may wait to be let back in, and a new invite clears them', async () => {
    const world = await server.createWorld();
    const { player } = await enrol(world, 'Mole');
    const askUntilAnswered = () =>
      until(async () => {
        const code = await codeOf(ask(world, player));
        return code !== 'unavailable' && code;
      });
    const codes = await Promise.all(times(MAX_RETURN_REQUESTS + 5, askUntilAnswered));
    expect(tally(codes)).toEqual({ ok: MAX_RETURN_REQUESTS, 'too-many-requests': 5 });
    await server.api('owner/renew-invite', world.owner);
    expect((await listing(world)).requests).toEqual([]);
  });
});

describe.concurrent('members', () => {
  test('bots that share a name get numbers, and a name that cannot be seen is refused', async () => {
    const world = await server.createWorld();
    const bots = await Promise.all(times(3, () => world.join()));
    expect(bots.map(({ view }) => view.me.name).sort()).toEqual(['Bot', 'Bot 2', 'Bot 3']);
    await expect(enrol(world, '\u200b')).rejects.toThrow('A name needs a letter');
  });

  test('an invite alone takes over no player, and one who is let back in keeps their other key', async () => {
    const world = await server.createWorld();
    const mole = await enrol(world, 'Mole');
    const { me, code } = await ask(world, mole.player);
    expect({
      beforeAnswer: await codeOf(server.api('join', me)),
      answeringOneself: await codeOf(server.api('owner/let-in', { ...me, code })),
      asOwner: await codeOf(ask(world, 1)),
      seenByGuests: (await server.api('members', mole.me)).requests,
    }).toEqual({ beforeAnswer: 'bad-key', answeringOneself: 'bad-key', asOwner: 'not-found', seenByGuests: [] });
    await server.api('owner/let-in', { ...world.owner, code });
    for (const device of [me, mole.me]) expect((await server.api('join', device)).player).toBe(mole.player);
  });

  test('replacing a key voids every other way to that player, also of a device that is playing', async () => {
    const world = await server.createWorld();
    const playing = await world.join();
    const player = playing.view.me.id;
    const [second, waiting] = [await ask(world, player), await ask(world, player)];
    await server.api('owner/let-in', { ...world.owner, code: second.code });
    const { pass } = await server.api('pass', second.me);
    const replacement = { ...second.me, newKey: newSecret() };
    for (const _ of ['first', 'again']) await server.api('replace-key', replacement);
    await until(() => playing.session.link.why === 'signed-out');
    expect({
      first: await codeOf(world.join({ key: playing.key, invite: undefined })),
      second: await codeOf(server.api('join', second.me)),
      pass: await codeOf(server.api('join', { world: world.id, key: newSecret(), pass })),
      request: await codeOf(server.api('owner/let-in', { ...world.owner, code: waiting.code })),
      anothersKey: await codeOf(
        server.api('replace-key', { world: world.id, key: replacement.newKey, newKey: world.owner.key }),
      ),
      replacement: await codeOf(server.api('join', { world: world.id, key: replacement.newKey })),
    }).toEqual({
      first: 'bad-key',
      second: 'bad-key',
      pass: 'bad-pass',
      request: 'not-found',
      anothersKey: 'bad-key',
      replacement: 'ok',
    });
  });

  test('a moderator kicks, bans and lets in guests, and can do nothing else of the owner’s', async () => {
    const world = await server.createWorld();
    const [moderator, peer, guest] = [
      await enrol(world, 'Mod'),
      await enrol(world, 'Peer'),
      await enrol(world, 'Guest'),
    ];
    for (const { player } of [moderator, peer])
      await server.api('owner/role', { ...world.owner, player, role: 'moderator' });
    const act = (route, fields) => codeOf(server.api(route, { ...moderator.me, ...fields }));
    const asPeer = await ask(world, peer.player);
    for (const player of [1, peer.player])
      for (const route of ['owner/kick', 'owner/ban']) expect(await act(route, { player }), route).toBe('not-found');
    expect(await act('owner/let-in', { code: asPeer.code })).toBe('not-found');

    const fields = {
      player: guest.player,
      code: (await ask(world, guest.player)).code,
      role: 'guest',
      name: 'A',
      options: {},
      backup: 1,
    };
    const allowed = [];
    for (const route of ['pass', ...Object.keys(REQUESTS).filter((name) => name.startsWith('owner/'))]) {
      const needed = Object.entries(fields).filter(([name]) => name in REQUESTS[route].shape);
      if ((await act(route, Object.fromEntries(needed))) !== 'owner-only') allowed.push(route);
    }
    expect(allowed).toEqual([
      'owner/kick',
      'owner/ban',
      'owner/unban',
      'owner/let-in',
      'owner/turn-away',
      'owner/journal',
    ]);
    expect(await act('owner/options', { options: { companions: 1, maxPlayers: 2 } })).toBe('owner-only');
    await server.api('owner/options', { ...moderator.me, options: { companions: 1 } });
    expect((await listing(world)).invite).not.toBe(world.invite);
  });

  test('a world has one owner however it is handed over, and a pass that was made for the heir is void', async () => {
    const world = await server.createWorld();
    const heirs = [await enrol(world, 'One'), await enrol(world, 'Two')];
    const passes = await Promise.all(heirs.map(({ player }) => server.api('pass', { ...world.owner, player })));
    expect(await codeOf(server.api('owner/hand-over', { ...world.owner, player: 1 }))).toBe('not-found');
    const codes = await Promise.all(
      heirs.map(({ player }) => codeOf(server.api('owner/hand-over', { ...world.owner, player }))),
    );
    expect((await listing(world)).members.map(({ role }) => role)).toEqual([
      'moderator',
      ...codes.map((code) => (code === 'ok' ? 'owner' : 'guest')),
    ]);
    expect(tally(codes).ok).toBe(1);
    const { pass } = passes[codes.indexOf('ok')];
    expect(await codeOf(server.api('join', { world: world.id, key: newSecret(), pass }))).toBe('bad-pass');
  });

  test('a removed member’s bag goes to the stash, their name is free again, and their number goes to no newcomer', async () => {
    const world = await server.createWorld();
    const removed = await world.join({ name: 'Mole' });
    await world.stage({ type: 'give', player: 2, items: { tin: 4 } });
    await server.api('owner/remove', { ...world.owner, player: 2 });
    await until(() => removed.session.link.why === 'removed');
    const { me, stash } = (await world.join({ name: 'Mole', key: removed.key })).view;
    expect(stash.get('tin')).toBe(4);
    expect({ id: me.id, name: me.name, tin: me.bag.get('tin') }).toEqual({ id: 3, name: 'Mole', tin: undefined });
    expect(await codeOf(server.api('owner/remove', { ...world.owner, player: 1 }))).toBe('not-found');
  });

  test('a rollback undoes play, and keeps the owner’s settings', async () => {
    const world = await server.createWorld({ difficulty: 'peaceful', maxPlayers: 8 });
    const bot = await world.join();
    await server.api('owner/rename', { ...world.owner, name: 'Before' });
    const [{ id }] = (await server.api('owner/backups', world.owner)).backups;
    const tile = tileAtColumn(2, 0);
    await world.stage({ type: 'cave', tile, radius: 0 });
    await server.api('owner/options', { ...world.owner, options: { difficulty: 'hard', maxPlayers: 16 } });
    await until(() => bot.view.terrain.isOpen(tile));
    await server.api('owner/rollback', { ...world.owner, backup: id });
    await until(() => !bot.view.terrain.isOpen(tile));
    expect(bot.view.status.options).toMatchObject({ difficulty: 'hard', maxPlayers: 16 });
  });
});

test('every change of who may get into a sleeping world outlives the loss of worlds.db and a restore', async () => {
  const first = await startServer();
  const world = await first.createWorld();
  const [banned, rekeyed, removed] = [
    await enrol(world, 'Banned', first),
    await enrol(world, 'Rekeyed', first),
    await enrol(world, 'Removed', first),
  ];
  await first.stop();
  await cli(['world', 'backup', '--data', first.data]);
  const second = await startServer({ data: first.data });
  const newKey = newSecret();
  await second.api('replace-key', { ...rekeyed.me, newKey });
  await second.api('owner/remove', { ...world.owner, player: removed.player });
  await second.api('owner/role', { ...world.owner, player: rekeyed.player, role: 'moderator' });
  const { invite } = await second.api('owner/ban', { ...world.owner, player: banned.player });
  await second.stop('SIGKILL');
  for (const suffix of ['', '-wal', '-shm']) rmSync(join(first.data, `worlds.db${suffix}`), { force: true });
  expect(await cli(['world', 'restore', world.id, '--data', first.data])).toMatchObject({ code: 0 });

  const third = await startServer({ data: first.data });
  expect({
    banned: await codeOf(third.api('join', banned.me)),
    removed: await codeOf(third.api('join', removed.me)),
    oldKey: await codeOf(third.api('join', rekeyed.me)),
    oldInvite: await codeOf(enrol(world, 'Eve', third)),
    role: (await third.api('join', { world: world.id, key: newKey })).role,
    nextNumber: (await enrol({ ...world, invite }, 'New', third)).player,
  }).toEqual({
    banned: 'banned',
    removed: 'bad-key',
    oldKey: 'bad-key',
    oldInvite: 'bad-invite',
    role: 'moderator',
    nextNumber: 5,
  });
});

test('where no backup can be made, a generation, a reset and a deletion are refused and play goes on, but a ban lands', async () => {
  const data = tempFolder();
  await (await startServer({ data })).stop();
  const thread = await SqliteThread.start();
  const trigger = "CREATE TRIGGER no_room BEFORE INSERT ON backups BEGIN SELECT RAISE(FAIL, 'the disk is full'); END";
  await execute(thread.on(join(data, 'backups.db')), trigger);
  await sqliteDatabase(thread.on(join(data, 'backups.db'))).close();
  await thread.stop();
  const own = await startServer({ data });
  const world = await own.createWorld();
  const bot = await world.join();
  const tile = tileAtColumn(2, 0);
  await world.stage({ type: 'cave', tile, radius: 0 });
  for (const route of ['owner/new-generation', 'owner/reset', 'owner/delete']) {
    await expect(own.api(route, world.owner), route).rejects.toThrow(/backup|back the world up/);
    await until(async () => bot.session.link.state === 'open' && (await bot.session.audit()));
    expect(bot.view.terrain.isOpen(tile), route).toBe(true);
  }
  await own.api('owner/ban', { ...world.owner, player: bot.view.me.id });
  await until(() => bot.session.link.why === 'banned');
  await until(() => own.log().includes('could not back up a change of who may get in'));
});
