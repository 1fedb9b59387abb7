import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { startHousekeeping } from '../../../server/admin/housekeeping.ts';
import { surplusBackups } from '../../../server/admin/retention.ts';
import { unpackArchive } from '../../../server/store/archive.ts';
import { backUp, backUpAccess, listBackups } from '../../../server/store/backups.ts';
import { Lease } from '../../../server/store/lease.ts';
import { renewInvite } from '../../../server/store/members/members.ts';
import { partsOf } from '../../../server/store/sqlite/data-folder.ts';
import { openStore } from '../../../server/store/store.ts';
import { findWorld, insertWorld, readSnapshot } from '../../../server/store/worlds.ts';
import expected from '../../fixtures/format-1/expected.json';
import { cleanUp, cli, onCleanup, tempFolder, until } from '../../support/server.ts';

afterAll(cleanUp);
afterEach(() => vi.restoreAllMocks());

const [MINUTE, DAY] = [60_000, 86_400_000];

/** A store with the late-game world, which has no backup yet. */
async function storeWithWorld() {
  const data = tempFolder();
  const store = await openStore({ data, role: 'server' });
  await insertWorld(store, await unpackArchive(readFileSync('test/fixtures/format-1/late-game.deepwick')), 'play');
  return { data, store };
}

describe('of backups', () => {
  const NOW_MS = 2e12;
  const series = (world, count, reason = 'scheduled') =>
    Array.from({ length: count }, (_, age) => NOW_MS - age * 15 * MINUTE).map((atMs) => ({
      world,
      id: atMs,
      atMs,
      reason,
      bytes: 10,
    }));
  function survivors(backups, { maxBytes = Infinity, days = 0, steadyMs = Infinity } = {}) {
    const clock = { nowMs: NOW_MS + days * DAY, steadyMs };
    const surplus = new Set(surplusBackups(backups, new Set(['a', 'b']), clock, maxBytes));
    return backups.filter((backup) => !surplus.has(backup));
  }
  const worldsOf = (backups) => backups.map(({ world }) => world).join(' ');
  const deleted = series('gone', 1, 'deletion');

  test('the recent all stay, and the older are thinned', () => {
    const year = survivors(series('a', 365 * 96));
    expect(year.slice(0, 12)).toEqual(series('a', 12));
    expect(year.length).toBeGreaterThan(60);
    expect(year.length).toBeLessThan(90);
    expect(NOW_MS - year.at(-1).atMs).toBeGreaterThan(300 * DAY);
  });

  test('over the cap the world with the most gives way, then the last of a deleted one, and never the last of a living one', () => {
    expect(worldsOf(survivors([...series('a', 50, 'reset'), ...series('b', 3)], { maxBytes: 100 }))).toBe(
      'a a a a a a a b b b',
    );
    const large = [{ ...deleted[0], bytes: 100 }];
    expect(worldsOf(survivors([...series('a', 5), ...large], { maxBytes: 120 }))).toBe('a a gone');
    expect(survivors([...series('a', 5), ...deleted], { maxBytes: 1 })).toEqual(series('a', 1));
  });

  test("a deleted world's stay for 30 days, and a lost world's newest for good", () => {
    expect(survivors(deleted, { days: 29 })).toEqual(deleted);
    expect(survivors(deleted, { days: 31 })).toEqual([]);
    expect(survivors(series('lost', 1), { days: 400 })).toEqual(series('lost', 1));
  });

  test('none goes by its age until the clock has been steady for an hour, nor those of a deleted world for a day', () => {
    const all = [...series('a', 9), ...deleted];
    expect(survivors(all, { days: 40, steadyMs: 59 * MINUTE })).toEqual(all);
    expect(worldsOf(survivors(all, { days: 40, steadyMs: DAY - 1 }))).toBe('a gone');
  });
});

test.each([40, -40])(
  'a clock that is %i days off for a moment erases no backup and stops no later one, and is logged',
  async (days) => {
    const { store } = await storeWithWorld();
    const snapshot = await readSnapshot(store, expected.id);
    await backUp(store, 'gone', 'deletion', async () => snapshot);
    // The server has been up for two days, so only the jump can be why the clock is not believed.
    const [realNow, realUptime] = [Date.now, performance.now.bind(performance)];
    const log = { warn: vi.fn(), error: vi.fn() };
    const stop = startHousekeeping(store, { backupMinutes: 0.001, backupMegabytes: 500 }, log);
    onCleanup(store.close);
    vi.spyOn(performance, 'now').mockImplementation(() => realUptime() + 2 * DAY);
    const setClock = (offsetDays) => vi.spyOn(Date, 'now').mockImplementation(() => realNow() + (2 + offsetDays) * DAY);
    const lease = await Lease.take(store, expected.id, 'room');
    for (const [tilesDug, offsetDays] of [0, days, 0].entries()) {
      setClock(offsetDays);
      await lease.save([], tilesDug);
      await until(async () => (await listBackups(store, expected.id))[0]?.tilesDug === tilesDug);
    }
    stop();
    expect(await listBackups(store, 'gone')).toHaveLength(1);
    expect(Math.abs((await listBackups(store, expected.id))[0].atMs - Date.now())).toBeLessThan(DAY);
    expect(log.warn.mock.calls.map(([{ seconds }]) => Math.round((seconds * 1000) / DAY))).toEqual([days, -days]);
  },
);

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
      await backUpAccess(store, expected.id);
    }
    return snapshot;
  });
  expect((await listBackups(store)).filter(({ reason }) => reason === 'access')).toHaveLength(1);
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
