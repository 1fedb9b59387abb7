import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { tidy } from '../../../server/admin/housekeeping.ts';
import { readJournals } from '../../../server/admin/journal.ts';
import { freshRecords } from '../../../server/admin/new-world.ts';
import { preservedSettingsOf, withPreservedSettings } from '../../../server/save/preserved.ts';
import { backUp, listBackups } from '../../../server/store/backups.ts';
import { Superseded } from '../../../server/store/database.ts';
import { trimJournal } from '../../../server/store/journal.ts';
import { Lease } from '../../../server/store/lease.ts';
import { addGuest } from '../../../server/store/members/members.ts';
import { formatOf, MIGRATIONS, migrate } from '../../../server/store/migrations.ts';
import { openStore } from '../../../server/store/store.ts';
import { insertWorld, listWorlds, readSnapshot } from '../../../server/store/worlds.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { MAX_JOURNAL_ENTRIES, MAX_JOURNALS } from '../../../shared/protocol/journal.ts';
import { newSecret } from '../../../shared/protocol/links.ts';
import { setDigging, storedWorld } from '../../support/diggers.ts';
import { cleanUp, cli, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';
import { lacks, startPostgres } from '../../support/services.ts';
import { content } from '../../support/world.ts';

afterAll(cleanUp);

const noPostgres = lacks('postgres');
let postgres;
beforeAll(async () => {
  if (!noPostgres) postgres = await startPostgres();
});

/** An empty place for worlds, and the ways to reach it. */
async function placeOn(kind) {
  const where = { data: tempFolder(), databaseUrl: kind === 'PostgreSQL' ? await postgres.newDatabase() : undefined };
  const args = where.databaseUrl ? ['--database-url', where.databaseUrl] : [];
  return {
    ...where,
    serve: (more = []) => startServer({ data: where.data, args: [...args, ...more] }),
    world: (...words) => cli(['world', ...words, '--data', where.data, ...args]),
    async open() {
      const store = await openStore({ ...where, role: 'writer' });
      onCleanup(() => store.close());
      return store;
    },
  };
}

async function seeded(store, id = 'aaaaaaaaaaaa', purpose = 'play') {
  await insertWorld(
    store,
    { world: { id, name: 'A world', invite: 'invite', tiles_dug: 0 }, members: [], records: freshRecords(content) },
    purpose,
  );
  return id;
}

const tilesRecord = (id, byte) => ({ kind: 'tiles', id, data: Uint8Array.of(byte) });
/** Those that `tilesRecord` made: a new world has one of its own, for the lode by the camp. */
const tilesIn = async (store, id) =>
  (await readSnapshot(store, id)).records
    .filter(({ kind, data }) => kind === 'tiles' && data.length === 1)
    .map(({ data }) => data[0]);

for (const kind of ['SQLite', 'PostgreSQL']) {
  describe.skipIf(kind === 'PostgreSQL' && noPostgres).concurrent(kind, () => {
    test('a save writes all of its changes or none, and one that fails does not fail another made with it', async () => {
      const store = await (await placeOn(kind)).open();
      const ids = [await seeded(store), await seeded(store, 'bbbbbbbbbbbb')];
      const [first, second] = await Promise.all(ids.map((id) => Lease.take(store, id, 'room')));
      await first.save([tilesRecord(1, 1), tilesRecord(2, 2)], 2);
      const many = Array.from({ length: 500 }, (_, id) => tilesRecord(id, 9));
      const saves = await Promise.allSettled([
        first.save([...many, tilesRecord(null, 9)], 9),
        second.save([tilesRecord(1, 7)], 1),
      ]);
      expect(saves.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
      expect({ first: await tilesIn(store, ids[0]), second: await tilesIn(store, ids[1]) }).toEqual({
        first: [1, 2],
        second: [7],
      });
      await first.save([{ kind: 'tiles', id: 1, data: null }, tilesRecord(2, 3)], 1);
      expect(await tilesIn(store, ids[0])).toEqual([3]);
    });

    test('a world has one writer: running out only allows a takeover, after which the old holder writes nothing', async () => {
      const store = await (await placeOn(kind)).open();
      const id = await seeded(store);
      const expire = () => store.main.query.updateTable('worlds').set({ held_until: 0 }).execute();
      // A lease on such a store is never renewed, like that of a frozen process.
      const frozen = { ...store, isExclusive: true };
      const [old, ...others] = (
        await Promise.all([1, 2, 3, 4].map((room) => Lease.take(frozen, id, `room ${room}`)))
      ).filter(Boolean);
      await expire();
      await old.save([tilesRecord(1, 1)], 1);
      expect([others, await Lease.take(store, id, 'early')]).toEqual([[], undefined]);
      const next = await expire().then(() => Lease.take(store, id, 'next'));
      await expect(old.save([tilesRecord(1, 2)], 2)).rejects.toThrow(Superseded);
      await old.release();
      expect([
        old.lost.aborted,
        next.lost.aborted,
        await tilesIn(store, id),
        await Lease.take(store, id, 'late'),
      ]).toEqual([true, false, [1], undefined]);
    });

    test('two programs that have opened the same database can write in turn', async () => {
      const place = await placeOn(kind);
      const id = await seeded(await place.open());
      const stores = [await place.open(), await place.open()];
      for (const [round, store] of [...stores, ...stores].entries()) {
        const lease = await Lease.take(store, id, 'room');
        await lease.save([tilesRecord(1, round)], 1);
        await lease.release();
      }
      expect(await tilesIn(stores[0], id)).toEqual([3]);
    });

    test('newcomers who arrive together get a number each, and the same key twice is one member', async () => {
      const store = await (await placeOn(kind)).open();
      const id = await seeded(store);
      const keys = Array.from({ length: 8 }, newSecret);
      const members = await Promise.all([...keys, ...keys].map((key) => addGuest(store, id, 'invite', key, 'Guest')));
      expect([...new Set(members.map(({ player }) => player))].sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    });

    test("the journal sums like acts, is bounded, and no player's flood pushes out another's line", async () => {
      const store = await (await placeOn(kind)).open();
      const id = await seeded(store);
      const lease = await Lease.take(store, id, 'room');
      const note = (player, item) => ({ player, name: 'P', act: 'took', item, count: 2 });
      const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
      const write = async (notes) => {
        await lease.save([], 0, notes);
        await trimJournal(store, id);
        return readJournals(store, id);
      };
      await write([note(1, 'wood'), note(1, 'wood')]);
      const journals = await write([note(1, 'wood'), ...many(1000, (at) => note(2, `item${at}`))]);
      const entriesOf = (wanted) => journals.find(({ player }) => player === wanted).entries;
      expect(entriesOf(1).reduce((sum, { count }) => sum + count, 0)).toBe(6);
      expect(entriesOf(2)).toHaveLength(MAX_JOURNAL_ENTRIES);
      expect(await write(many(MAX_JOURNALS, (at) => note(3 + at, 'wood')))).toHaveLength(MAX_JOURNALS);
    });

    test('a migration undoes itself if it fails, and then an older version refuses the database', async () => {
      const place = await placeOn(kind);
      const store = await place.open();
      await seeded(store);
      const rename = ({ query }) => [query.updateTable('worlds').set({ name: 'Migrated' })];
      await expect(
        migrate(store.main, 'it', [...MIGRATIONS, rename, ({ query }) => [query.deleteFrom('nothing')]]),
      ).rejects.toThrow();
      expect(await formatOf(store.main, 'it')).toBe(MIGRATIONS.length);
      expect(await listWorlds(store)).toMatchObject([{ name: 'A world' }]);
      await migrate(store.main, 'it', [...MIGRATIONS, rename]);
      expect(await listWorlds(store)).toMatchObject([{ name: 'Migrated' }]);
      expect(await place.world('list')).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/^deepwick: .* newer version .*\n$/),
      });
    });

    test('housekeeping backs up only the worlds that changed, and removes test worlds that were left behind', async () => {
      const store = await (await placeOn(kind)).open();
      const [changing, still] = [await seeded(store), await seeded(store, 'bbbbbbbbbbbb')];
      await seeded(store, 'cccccccccccc', 'test');
      await store.main.query.updateTable('worlds').set({ changed_at: 1 }).execute();
      const round = () => tidy(store, { everyMs: 1e-9, maxBytes: 1e9 }, expect.unreachable);
      await round();
      await (await Lease.take(store, changing, 'room')).save([], 0);
      await until(async () => (await round().then(() => listBackups(store, changing))).length > 1);
      expect(await listBackups(store, still)).toHaveLength(1);
      expect(await listWorlds(store)).toHaveLength(2);
    });

    test('after SIGTERM the players are told, nothing at all is gone, and they come back by themselves where they were', async () => {
      const place = await placeOn(kind);
      const server = await place.serve();
      const world = await server.createWorld();
      const bots = await Promise.all([1, 2, 3].map(() => world.join()));
      const digs = await setDigging(world, bots);
      await until(() => digs.length > 15);
      expect(await server.stop(kind === 'SQLite' ? 'SIGTERM' : 'SIGINT')).toBe(0);
      await until(() => bots.every(({ session }) => session.link.why === 'server-stopping'));
      const stored = await storedWorld(place, world.id);
      expect(digs.filter(({ tile }) => !stored.terrain.isOpen(tile))).toEqual([]);
      for (const bot of bots) bot.behaviour = undefined;
      await place.serve(['--port', String(server.port)]);
      await until(() => bots.every(({ session }) => session.link.state === 'open'));
      for (const {
        view: { me },
      } of bots)
        expect(me).toMatchObject((({ x, y, bag }) => ({ x, y, bag }))(stored.players.get(me.id)));
    });

    test('players who open a sleeping world together share one room', async () => {
      const server = await (await placeOn(kind)).serve();
      const world = await server.createWorld();
      const bots = await Promise.all([1, 2, 3, 4].map(() => world.join()));
      expect(new Set(bots.map(({ session }) => session.admission.seat.roomId)).size).toBe(1);
    });

    test("a restore keeps the owner's settings of today", async () => {
      const place = await placeOn(kind);
      const store = await place.open();
      const id = await seeded(store);
      const { records } = await readSnapshot(store, id);
      await store.main.query.updateTable('worlds').set({ invite: newSecret() }).execute();
      await backUp(store, id, 'manual');
      const options = { ...preservedSettingsOf(records).options, maxPlayers: 3 };
      const lease = await Lease.take(store, id, 'room');
      await lease.replace(withPreservedSettings(records, { options, cursesOpen: 0 }), 5).finally(() => lease.release());
      await place.world('restore', id);
      const restored = await readSnapshot(store, id);
      expect(restored.world.tiles_dug).toBe(0);
      expect(preservedSettingsOf(restored.records).options).toEqual(options);
    });

    test('one damaged world is refused by name, stops no other, and its owner can roll it back', async () => {
      const place = await placeOn(kind);
      const server = await place.serve();
      const [damaged, sound] = [await server.createWorld(), await server.createWorld()];
      const [{ id: backup }] = JSON.parse((await place.world('backup', damaged.id, '--json')).stdout);
      const store = await place.open();
      await store.main.query
        .updateTable('records')
        .set({ data: Buffer.from('{}') })
        .where('world', '=', damaged.id)
        .where('kind', '=', 'core')
        .execute();
      const before = await readSnapshot(store, damaged.id);
      await expect(damaged.join()).rejects.toMatchObject({ code: 'world-damaged' });
      await sound.join();
      expect(await place.world('verify')).toMatchObject({
        code: 1,
        stdout: expect.stringContaining(`${damaged.id}: its core record 0 is damaged`),
      });
      expect((await readSnapshot(store, damaged.id)).records).toEqual(before.records);
      await server.api('owner/rollback', { ...damaged.owner, backup });
      expect((await damaged.join()).view.tick).toBeGreaterThan(0);
    });

    test('the world commands work beside a running server, or refuse and say why', async () => {
      const place = await placeOn(kind);
      const server = await place.serve();
      const world = await server.createWorld();
      const bot = await world.join();
      const digs = await setDigging(world, [bot]);
      const [image, file] = ['map.png', 'world.deepwick'].map((name) => join(place.data, name));
      await until(
        async () => digs.length > 0 && JSON.parse((await place.world('list', '--json')).stdout)[0].tilesDug > 0,
      );
      for (const words of [['verify'], ['backup'], ['export', world.id, file], ['map', world.id, image]])
        expect(await place.world(...words)).toMatchObject({ code: 0, stderr: '' });
      expect(PNG.sync.read(readFileSync(image)).width).toBeGreaterThan(100);
      const refusals = [
        ['delete', world.id],
        ['restore', world.id],
        ['import', file],
        ['export', world.id, file],
        ['export', 'nothing'],
      ];
      const causes = [/being played/, /being played/, /already here/, /already exists/, /no world "nothing"/];
      for (const [index, words] of refusals.entries())
        expect(await place.world(...words)).toMatchObject({ code: 1, stderr: expect.stringMatching(causes[index]) });

      await bot.leave();
      await until(async () => (await place.world('delete', world.id)).code === 0);
      expect((await place.world('list', '--json')).stdout).toBe('[]\n');
      await place.world('restore', world.id);
      const back = await world.join({ key: bot.key });
      expect(back.view.me.id).toBe(bot.view.me.id);
      expect(back.view.terrain.isOpen(digs.at(-1).tile)).toBe(true);
    });
  });
}

test.skipIf(noPostgres)(
  'an export moves a world from SQLite to PostgreSQL, with its players and its invite',
  async () => {
    const [from, to] = [await placeOn('SQLite'), await placeOn('PostgreSQL')];
    const old = await from.serve();
    const world = await old.createWorld();
    const { key, view } = await world.join({ name: 'Flint' });
    await world.stage(
      { type: 'cave', tile: tileAtColumn(0, 5), radius: 2 },
      { type: 'give', player: view.me.id, items: { tin: 4 } },
    );
    await old.stop();
    const file = join(from.data, 'moved');
    await from.world('export', world.id, file);
    await to.world('import', file);
    const server = await to.serve();
    const [member, newcomer] = [
      await server.joinBot({ world: world.id, key }),
      await server.joinBot({ world: world.id, invite: world.invite }),
    ];
    expect({ name: member.view.me.name, tin: member.view.me.bag.get('tin') }).toEqual({ name: 'Flint', tin: 4 });
    expect(newcomer.view.terrain.isOpen(tileAtColumn(0, 5))).toBe(true);
  },
);

test('an export that is truncated, damaged, newer or too large is refused by name, and nothing is imported', async () => {
  const place = await placeOn('SQLite');
  const good = readFileSync('test/fixtures/format-1/late-game.deepwick');
  const edited = (edit) => gzipSync(JSON.stringify(edit(JSON.parse(gunzipSync(good)))));
  const cases = [
    [good.subarray(0, good.length - 20), /truncated/],
    [Buffer.from('not an export'), /not an export/],
    [edited((archive) => ({ ...archive, version: archive.version + 99 })), /newer version/],
    [edited((archive) => ({ ...archive, records: archive.records.slice(0, -1) })), /it should hold/],
    [
      edited((archive) => ({ ...archive, records: archive.records.map((record) => ({ ...record, crc: 1 })) })),
      /checksum/,
    ],
    [Buffer.concat(Array(200).fill(gzipSync(Buffer.alloc(10e6, 32)))), /more than 400 MB/],
  ];
  for (const [bytes, cause] of cases) {
    const file = join(place.data, 'bad.deepwick');
    writeFileSync(file, bytes);
    const { code, stderr } = await place.world('import', file);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(`^deepwick: .*${file}.*\n$`) });
    expect(stderr).toMatch(cause);
  }
  expect((await place.world('list', '--json')).stdout).toBe('[]\n');
});
