import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { tidy } from '../../../server/admin/housekeeping.ts';
import { unpackArchive } from '../../../server/store/archive.ts';
import { backUp, listBackups } from '../../../server/store/backups.ts';
import { Lease } from '../../../server/store/lease.ts';
import { renewInvite } from '../../../server/store/members/members.ts';
import { partsOf } from '../../../server/store/sqlite/data-folder.ts';
import { openStore } from '../../../server/store/store.ts';
import { findWorld, insertWorld, readSnapshot } from '../../../server/store/worlds.ts';
import expected from '../../fixtures/format-1/expected.json';
import { cleanUp, cli, onCleanup, tempFolder } from '../../support/server.ts';

afterAll(cleanUp);
afterEach(() => vi.restoreAllMocks());

const DAY = 86_400_000;
const realNow = Date.now;
const setClock = (offsetDays) =>
  vi.spyOn(Date, 'now').mockImplementation(() => realNow() + Math.round(offsetDays * DAY));
const tidyOnce = (store) => tidy(store, { everyMs: 1, maxBytes: 1e9 }, expect.unreachable);

/** A store with the late-game world, which has no backup yet. */
async function storeWithWorld() {
  const data = tempFolder();
  const store = await openStore({ data, role: 'server' });
  await insertWorld(store, await unpackArchive(readFileSync('test/fixtures/format-1/late-game.deepwick')), 'play');
  return { data, store };
}

test('a clock that is weeks off, for however long, erases no backup and stops no later one', async () => {
  const { store } = await storeWithWorld();
  onCleanup(store.close);
  const snapshot = await readSnapshot(store, expected.id);
  await backUp(store, 'gone', 'deletion', async () => snapshot);
  const lease = await Lease.take(store, expected.id, 'room');
  const offsets = [0, 0.01, 0.02, 40, 40.1, 41.5, -40, 0.03];
  for (const [tilesDug, days] of offsets.entries()) {
    setClock(days);
    await lease.save([], tilesDug);
    await tidyOnce(store);
  }
  expect(await listBackups(store, 'gone')).toHaveLength(1);
  expect(await listBackups(store, expected.id)).toHaveLength(offsets.length);
});

test("a deleted world's backups go after 30 more days on which a server ran, and a lost world's never", async () => {
  const { store } = await storeWithWorld();
  onCleanup(store.close);
  const snapshot = await readSnapshot(store, expected.id);
  await backUp(store, 'deleted', 'deletion', async () => snapshot);
  await backUp(store, 'lost', 'scheduled', async () => snapshot);
  const worldsAfter = async (...days) => {
    for (const day of days) {
      setClock(day);
      await tidyOnce(store);
    }
    return (await listBackups(store)).map(({ world }) => world);
  };
  expect(await worldsAfter(...Array(31).keys())).toContain('deleted');
  expect(await worldsAfter(31)).toEqual([expected.id, 'lost']);
});

test('a backup that fails is counted and shows in the health of the store, until one is made', async () => {
  const { store } = await storeWithWorld();
  onCleanup(store.close);
  await sql`pragma query_only = on`.execute(store.vault.query);
  await expect(backUp(store, expected.id, 'manual')).rejects.toThrow('readonly');
  expect(store.backupHealth).toEqual({ isFailing: true, failures: 1 });
  await sql`pragma query_only = off`.execute(store.vault.query);
  const { atMs } = await backUp(store, expected.id, 'manual');
  expect(store.backupHealth).toEqual({ isFailing: false, failures: 1, lastMadeAtMs: atMs });
});

test('a lost world comes back with its latest invite, whichever backup is chosen and however slow an earlier one was', async () => {
  const { data, store } = await storeWithWorld();
  const old = await backUp(store, expected.id, 'manual');
  let invite;
  await backUp(store, expected.id, 'manual', async () => {
    const snapshot = await readSnapshot(store, expected.id);
    // It is read again if another backup has taken its id.
    if (invite !== undefined) return snapshot;
    for (let round = 0; round < 2; round++) {
      invite = await renewInvite(store, expected.id);
      await backUp(store, expected.id, 'access');
    }
    return snapshot;
  });
  await store.close();
  for (const part of partsOf(join(data, 'worlds.db'))) rmSync(part, { force: true });
  expect(await cli(['world', 'list', '--data', data])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('world backups'),
  });
  await cli(['world', 'restore', expected.id, String(old.id), '--data', data]);
  const restored = await openStore({ data, role: 'reader' });
  onCleanup(restored.close);
  expect((await findWorld(restored, expected.id)).invite).toBe(invite);
});
