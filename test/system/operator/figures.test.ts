import { spawnSync } from 'node:child_process';
import { sql } from 'kysely';
import { afterEach, expect, test, vi } from 'vitest';
import { plausibleAddresses } from '../../../server/addresses.ts';
import { Metrics } from '../../../server/metrics.ts';
import { TickTimes } from '../../../server/room/tick-times.ts';
import { findSharedContent, shareContent } from '../../../server/store/contents.ts';
import { openStore } from '../../../server/store/store.ts';
import { cleanUp, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';
import { lacks, startPostgres } from '../../support/services.ts';

afterEach(() => {
  vi.useRealTimers();
  return cleanUp();
});

test('slow ticks are logged at once, and then summed each minute; the mean is of the last hundred', () => {
  vi.useFakeTimers();
  const lines = [];
  const times = new TickTimes(new Metrics(), { info: (fields) => lines.push(fields) });
  for (const ms of [1, 500, 2, 150, 300, 120]) times.add(ms);
  vi.advanceTimersByTime(180_000);
  expect(lines).toEqual([
    { count: 1, slowestMs: 500 },
    { count: 3, slowestMs: 300 },
  ]);
  for (let tick = 0; tick < 100; tick++) times.add(1 + (tick % 2));
  expect(times.summary()).toEqual({ tickMs: 1.5, slowestTickMs: 2 });
});

test('each tick is counted under the least bound that holds it', () => {
  const times = new TickTimes(new Metrics(), { info() {} });
  for (const ms of [0, 0.1, 0.11, 99_000]) times.add(ms);
  expect(times.counts()).toEqual({ 0.1: 2, 0.12: 1, 10000: 1 });
});

test('every address that a friend might reach is offered, and none that only this machine can', () => {
  const at = (address, internal = false) => ({ address, internal, family: address.includes(':') ? 'IPv6' : 'IPv4' });
  const interfaces = {
    lo: [at('127.0.0.1', true)],
    docker0: [at('172.17.0.1')],
    tailscale0: [at('100.101.102.103')],
    eth0: [at('169.254.3.4'), at('fe80::1')],
    wlan0: [at('2001:db8::5'), at('192.168.1.20')],
  };
  expect(plausibleAddresses('0.0.0.0', interfaces)).toEqual(['192.168.1.20', '100.101.102.103']);
  expect(plausibleAddresses('::', interfaces)).toEqual(['192.168.1.20', '100.101.102.103', '2001:db8::5']);
});

test.skipIf(lacks('postgres'))('metrics show backups that fail and age, until one is made again', async () => {
  const databaseUrl = await (await startPostgres()).newDatabase();
  const server = await startServer({ args: ['--database-url', databaseUrl, '--backup-minutes', '0.003'] });
  const store = await openStore({ data: '', databaseUrl, role: 'writer' });
  onCleanup(store.close);
  const backups = store.main.query.schema.alterTable('backups');
  await backups.addCheckConstraint('is_full', sql`bytes < 0`).execute();
  await server.createWorld();
  await until(() => server.metric('deepwick_backup_failures_total'));
  await until(() => server.metric('deepwick_backup_age_seconds'));
  expect(await server.metric('deepwick_last_backup_timestamp_seconds')).toBe(0);
  await backups.dropConstraint('is_full').execute();
  await until(async () => (await server.metric('deepwick_backup_age_seconds')) === 0);
  expect(await server.metric('deepwick_last_backup_timestamp_seconds')).toBeGreaterThan(0);
});

test('shared content is dropped once no process has renewed it for a day', async () => {
  const store = await openStore({ data: tempFolder(), role: 'server' });
  onCleanup(store.close);
  const hoursAgo = (hours) => Date.now() - hours * 3600_000;
  const rows = Object.entries({ old: 25, recent: 23, own: 99 }).map(([hash, hours]) => ({
    hash,
    json: '{}',
    used_at: hoursAgo(hours),
  }));
  await store.main.query.insertInto('contents').values(rows).execute();
  await shareContent(store, 'own', '{}');
  const kept = await Promise.all(rows.map(async ({ hash }) => [hash, await findSharedContent(store, hash)]));
  expect(Object.fromEntries(kept)).toEqual({ old: undefined, recent: '{}', own: '{}' });
});

test.skipIf(lacks('systemd-analyze'))('systemd finds no fault in the unit', () => {
  // It only warns of a setting that it does not know, so its output counts too.
  const { status, stderr } = spawnSync('systemd-analyze', ['verify', 'deploy/deepwick.service'], { encoding: 'utf8' });
  expect({ status, faults: stderr.match(/.*deepwick\.service.*/g) }).toEqual({ status: 0, faults: null });
});
