import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { sql } from 'kysely';
import { afterEach, expect, test } from 'vitest';
import { findSharedContent, shareContent } from '../../../server/store/contents.ts';
import { openStore } from '../../../server/store/store.ts';
import { ADMIN_TOKEN, cleanUp, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';
import { lacks, startPostgres } from '../../support/services.ts';

afterEach(cleanUp);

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

test('the alert rules use only metrics that the server has', async () => {
  const server = await startServer();
  const response = await fetch(`${server.url}metrics`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
  const offered = (await response.text()).match(/deepwick_\w+/g);
  const used = readFileSync('deploy/prometheus/alerts.yml', 'utf8').match(/deepwick_\w+/g);
  expect(used.filter((name) => !offered.includes(name))).toEqual([]);
});

test.skipIf(lacks('systemd-analyze'))('systemd finds no fault in the unit', () => {
  // It only warns of a setting that it does not know, so its output counts too.
  const { status, stderr } = spawnSync('systemd-analyze', ['verify', 'deploy/deepwick.service'], { encoding: 'utf8' });
  expect({ status, faults: stderr.match(/.*deepwick\.service.*/g) }).toEqual({ status: 0, faults: null });
});
