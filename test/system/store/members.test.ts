import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packArchive, unpackArchive } from '../../../server/store/archive.ts';
import { createOnce } from '../../../server/store/creation.ts';
import {
  endingsOf,
  hashOf,
  memberByKey,
  redeemPass,
  replaceKeys,
  standingsOf,
} from '../../../server/store/members/keys.ts';
import {
  addGuest,
  banMember,
  listMembers,
  numberTwins,
  removeMember,
  setRole,
} from '../../../server/store/members/members.ts';
import { answerRequest, askToReturn } from '../../../server/store/members/return-requests.ts';
import { MIGRATIONS, migrate } from '../../../server/store/migrations.ts';
import { postgresDatabase } from '../../../server/store/postgres/database.ts';
import { SqliteThread, sqliteDatabase } from '../../../server/store/sqlite/thread.ts';
import { dropWorld, insertWorld, listWorlds, newWorldId, readSnapshot } from '../../../server/store/worlds.ts';
import { MAX_MEMBERS } from '../../../shared/protocol/limits.ts';
import { newSecret } from '../../../shared/protocol/links.ts';
import { codeOf, tally } from '../../support/outcomes.ts';
import { cleanUp, onCleanup, tempFolder } from '../../support/server.ts';
import { lacks, startPostgres } from '../../support/services.ts';

afterAll(cleanUp);

const noPostgres = lacks('postgres');
let postgres;
beforeAll(async () => {
  if (!noPostgres) postgres = await startPostgres();
});

const invite = newSecret();
const outcomes = async (promises) => tally(await Promise.all(promises.map(codeOf)));

async function storeOn(kind, migrations = MIGRATIONS) {
  const thread = kind === 'SQLite' ? await SqliteThread.start() : undefined;
  const main = thread
    ? sqliteDatabase(thread.on(join(tempFolder(), 'worlds.db')))
    : await postgresDatabase(await postgres.newDatabase());
  onCleanup(() => (thread ? thread.stop() : main.close()));
  await migrate(main, 'it', migrations);
  return { main };
}

/** Member N has the key `key N`. */
function worldOf(size, key = 'key 1') {
  const members = Array.from({ length: size }, (_, at) => ({
    player: at + 1,
    name: `Member ${at + 1}`,
    role: at === 0 ? 'owner' : 'guest',
    key_hashes: [hashOf(at === 0 ? key : `key ${at + 1}`)],
    banned: 0,
    seen_at: 0,
  }));
  return { world: { id: newWorldId(), name: 'Pit', invite, tiles_dug: 0 }, members, records: [] };
}

async function stored(store, size) {
  const snapshot = worldOf(size);
  await insertWorld(store, snapshot, 'play');
  return snapshot.world.id;
}

for (const kind of ['SQLite', 'PostgreSQL']) {
  describe.skipIf(kind === 'PostgreSQL' && noPostgres).concurrent(kind, () => {
    test('the limit on members holds among newcomers at once, who each get a name of their own', async () => {
      const store = await storeOn(kind);
      const world = await stored(store, MAX_MEMBERS - 3);
      const adding = Array.from({ length: 12 }, () => addGuest(store, world, invite, newSecret(), 'Bot'));
      expect(await outcomes(adding)).toEqual({ ok: 3, 'too-many-members': 9 });
      expect((await listMembers(store, world)).slice(-3).map(({ name }) => name)).toEqual(['Bot', 'Bot 2', 'Bot 3']);
    });

    test('the limit on worlds holds among creations at once, and one that is repeated makes one world', async () => {
      const store = await storeOn(kind);
      const create = (key) => createOnce(store, { key, name: 'Pit', maxWorlds: 3 }, () => worldOf(1, key));
      expect(await outcomes(['same', 'same', 'same', 'same'].map(create))).toEqual({ ok: 4 });
      expect(await outcomes(Array.from({ length: 14 }, newSecret).map(create))).toEqual({
        ok: 2,
        'too-many-worlds': 12,
      });
      expect(await listWorlds(store)).toHaveLength(3);
    });

    test('the holder of a key that has ended learns why, and a stranger nothing', async () => {
      const store = await storeOn(kind);
      const world = await stored(store, 3);
      const keys = ['key 1', 'key 2', 'key 3', 'a guess'].map((key) => ({ world, key }));
      const endings = async () => Object.fromEntries((await endingsOf(store, keys)).map(({ key, why }) => [key, why]));
      await removeMember(store, world, { player: 2, by: 'owner' });
      await replaceKeys(store, world, { player: 3, key: 'key 3', newKey: 'new key' });
      expect(await endings()).toEqual({ 'key 2': 'removed', 'key 3': 'signed-out' });
      await store.main.atomically('write', dropWorld(store.main, world));
      expect(await endings()).toEqual({ 'key 1': 'deleted' });
    });

    test('an export carries every key, role and ban, and the numbers that were given', async () => {
      const [store, other] = [await storeOn(kind), await storeOn(kind)];
      const world = await stored(store, 4);
      const code = await askToReturn(store, { world, invite, player: 2, key: 'second key' });
      expect(await standingsOf(store, [{ world, key: 'second key' }])).toMatchObject([{ state: 'waiting', code }]);
      await answerRequest(store, world, { code, by: 'owner', isLetIn: true });
      await setRole(store, world, 2, 'moderator');
      await removeMember(store, world, { player: 4, by: 'owner' });
      const newInvite = await banMember(store, world, { player: 3, by: 'moderator' });
      await insertWorld(other, await unpackArchive(await packArchive(await readSnapshot(store, world))), 'play');
      const keys = ['key 1', 'key 2', 'second key', 'key 3', 'key 4'].map((key) => ({ world, key }));
      expect((await standingsOf(other, keys)).map(({ key, role, state }) => `${key}: ${role}, ${state}`)).toEqual([
        'key 1: owner, member',
        'key 2: moderator, member',
        'second key: moderator, member',
        'key 3: guest, banned',
      ]);
      expect((await addGuest(other, world, newInvite, 'new key', 'New')).player).toBe(5);
    });

    test('a database of format 1 keeps its keys, passes and bans, and its twins get numbers', async () => {
      const store = await storeOn(kind, MIGRATIONS.slice(0, 1));
      const { query } = store.main;
      const world = newWorldId();
      const lease = { holder: null, held_until: 0, token: 0 };
      const row = {
        id: world,
        name: 'Pit',
        invite,
        purpose: 'play',
        tiles_dug: 0,
        changed_at: 0,
        backed_up_at: 0,
        ...lease,
      };
      const members = ['Owner', 'Owner\u200b', '\u200b'].map((name, at) => ({
        world,
        player: at + 1,
        name,
        role: at === 0 ? 'owner' : 'guest',
        key_hash: hashOf(`key ${at + 1}`),
        banned: Number(at === 2),
        seen_at: 0,
        pass_hash: at === 1 ? hashOf('pass') : null,
        pass_until: Date.now() + 3_600_000,
      }));
      await query.insertInto('worlds').values(row).execute();
      await query.insertInto('members').values(members).execute();
      await migrate(store.main, 'it');

      await numberTwins(store, world, await listMembers(store, world));
      await redeemPass(store, world, 'pass', 'moved key');
      expect(
        await Promise.all(['key 1', 'moved key', 'key 3'].map((key) => memberByKey(store, world, key))),
      ).toMatchObject([
        { name: 'Owner', role: 'owner', banned: 0 },
        { name: 'Owner\u200b 2', role: 'guest', banned: 0 },
        { name: 'Digger', role: 'guest', banned: 1 },
      ]);
      expect((await addGuest(store, world, invite, 'new key', 'New')).player).toBe(4);
    });
  });
}

test('an export of version 1 opens though it holds a name that cannot be seen', async () => {
  const archive = JSON.parse(gunzipSync(readFileSync('test/fixtures/format-1/late-game.deepwick')));
  archive.members[0].name = '\u200b';
  const { members } = await unpackArchive(gzipSync(JSON.stringify(archive)));
  expect(members.map(({ key_hashes }) => key_hashes)).toEqual(archive.members.map(({ keyHash }) => [keyHash]));
});

test('the backup of the largest world that can have been played opens again', async () => {
  const data = Buffer.alloc(2 ** 20, '[1,2],');
  const records = Array.from({ length: 150 }, (_, id) => ({ kind: 'extras', id, crc: 0, data }));
  const unpacked = await unpackArchive(await packArchive({ ...worldOf(MAX_MEMBERS), records }));
  expect(unpacked.records.filter((record) => data.equals(record.data))).toHaveLength(records.length);
});
