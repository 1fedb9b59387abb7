// What an owner does to undo a griefer, on a real server.
import { sql } from 'kysely';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { isLoaded } from '../../../server/store/lease.ts';
import { removeMember } from '../../../server/store/members/members.ts';
import { openStore } from '../../../server/store/store.ts';
import { findWorld } from '../../../server/store/worlds.ts';
import { storedWorld } from '../../support/diggers.ts';
import { codeOf } from '../../support/outcomes.ts';
import { cleanUp, cli, onCleanup, startServer, until } from '../../support/server.ts';

afterAll(cleanUp);

let server;
beforeAll(async () => {
  server = await startServer();
});

const call = (world, act, fields) => server.api(`owner/${act}`, { ...world.owner, ...fields });
const untilStored = (world, check) => until(async () => check(await storedWorld(server, world.id)));
const stashOf = async (world) => Object.fromEntries((await server.joinBot(world.owner)).view.stash);

async function openBeside() {
  const store = await openStore({ data: server.data, role: 'writer' });
  onCleanup(store.close);
  return store;
}

test('a ban costs no backup, so the one that was chosen before it brings the iron back', async () => {
  const world = await server.createWorld();
  const [, thief] = [await world.join({ name: 'Friend' }), await world.join({ name: 'Thief' })];
  await world.stage({ type: 'give', items: { iron: 100 } });
  await call(world, 'role', { player: 2, role: 'moderator' });
  const [chosen] = (await call(world, 'backups')).backups;
  thief.session.act({ type: 'take', item: 'iron', count: 100 });
  await untilStored(world, ({ stash }) => !stash.has('iron'));
  await call(world, 'ban', { player: 3 });
  await call(world, 'rollback', { backup: chosen.id });
  expect(await stashOf(world)).toMatchObject({ iron: 100 });
});

test("a removed member's gold reaches the stash after a rollback to before the removal", async () => {
  const world = await server.createWorld();
  await world.join();
  await world.stage({ type: 'give', player: 2, items: { gold: 500 } });
  const { backup } = await call(world, 'back-up');
  await call(world, 'remove', { player: 2 });
  await call(world, 'rollback', { backup });
  expect(await stashOf(world)).toMatchObject({ gold: 500 });
});

test('a removal that got no further than the rows, as after a crash, is reported and then finished', async () => {
  const world = await server.createWorld();
  const member = await world.join();
  await world.stage({ type: 'give', player: 2, items: { gold: 500 } });
  await member.leave();
  const store = await openBeside();
  await until(async () => !isLoaded(await findWorld(store, world.id)));
  await removeMember(store, world.id, { player: 2, by: 'owner' });
  expect((await cli(['world', 'verify', world.id, '--data', server.data])).stdout).toContain('1 removed member');
  expect(await stashOf(world)).toMatchObject({ gold: 500 });
});

test('an act that is refused, for a curse, a backup or a full disk, disconnects nobody', async () => {
  const world = await server.createWorld();
  const { session } = await world.join();
  const { seat } = session.admission;
  const { main, vault } = await openBeside();
  const { backup } = await call(world, 'back-up');
  const codes = {
    curse: await codeOf(call(world, 'reset', { curse: 'not_open' })),
    backup: await codeOf(call(world, 'rollback', { backup: 1 })),
  };
  await sql`create trigger no_room before insert on backups begin select raise(fail, 'full'); end`.execute(vault.query);
  codes.reset = await codeOf(call(world, 'reset'));
  codes.rollback = await codeOf(call(world, 'rollback', { backup }));
  codes.delete = await codeOf(call(world, 'delete'));
  await sql`drop trigger no_room`.execute(vault.query);
  await sql`create trigger no_room before insert on records begin select raise(fail, 'full'); end`.execute(main.query);
  await world.stage({ type: 'give', items: { wood: 1 } });
  codes.unsaved = await codeOf(call(world, 'delete'));
  await sql`drop trigger no_room`.execute(main.query);
  expect(codes).toEqual({
    unsaved: 'unavailable',
    curse: 'bad-request',
    backup: 'not-found',
    reset: 'unavailable',
    rollback: 'unavailable',
    delete: 'unavailable',
  });
  await session.audit();
  expect((await findWorld(await openBeside(), world.id)).holder, 'the room that has the world').toBe(seat.roomId);
  expect(session.admission.seat).toBe(seat);
});

test('a line of the journal has clock time, leads to the last backup before it, and outlasts the rollback', async () => {
  const world = await server.createWorld();
  const troll = await world.join({ name: 'Troll' });
  await world.stage({ type: 'give', items: { wood: 9 } });
  const entries = async () => (await call(world, 'journal')).journals.at(0)?.entries ?? [];
  const startMs = Date.now();
  const backups = [];
  for (const count of [4, 5]) {
    backups.push((await call(world, 'back-up')).backup);
    troll.session.act({ type: 'take', item: 'wood', count });
    await until(async () => (await entries()).length === backups.length);
  }
  const asTroll = () => server.api('owner/journal', { world: world.id, key: troll.key });
  expect(await codeOf(asTroll())).toBe('owner-only');
  await call(world, 'role', { player: 2, role: 'moderator' });
  const lines = await entries();
  expect(lines).toMatchObject([
    { act: 'took', item: 'wood', count: 4, backup: backups[0] },
    { act: 'took', item: 'wood', count: 5, backup: backups[1] },
  ]);
  expect(lines[0].atMs).toBeGreaterThanOrEqual(startMs);
  await call(world, 'rollback', { backup: lines[0].backup });
  expect(await stashOf(world)).toMatchObject({ wood: 9 });
  expect((await asTroll()).journals).toEqual([{ player: 2, name: 'Troll', entries: lines }]);
});
