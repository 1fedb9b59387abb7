import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openWorld } from '../../../server/room/open-world.ts';
import { RECORD_FORMAT } from '../../../server/save/formats.ts';
import { loadWorld } from '../../../server/save/load.ts';
import { unpackArchive } from '../../../server/store/archive.ts';
import { listBackups, readBackup } from '../../../server/store/backups.ts';
import { Lease } from '../../../server/store/lease.ts';
import { openStore } from '../../../server/store/store.ts';
import { readSnapshot } from '../../../server/store/worlds.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import expected from '../../fixtures/format-1/expected.json';
import { storedWorld } from '../../support/diggers.ts';
import { factsOfFormat1 } from '../../support/facts.ts';
import { buildRelease, lacksRelease } from '../../support/release.ts';
import { cleanUp, cli, startServer, tempFolder } from '../../support/server.ts';
import { lacks, startPostgres } from '../../support/services.ts';
import { content } from '../../support/world.ts';

afterAll(cleanUp);

// These fixtures are never made again. If a change fails here, it needs a migration.
const FOLDER = 'test/fixtures/format-1';
const EXPORT = join(FOLDER, 'late-game.deepwick');
const DATABASES = ['worlds.db', 'backups.db'];
const NEWER = { code: 1, stderr: expect.stringMatching(/^deepwick: .*newer version.*\n$/) };

let release;
beforeAll(() => {
  if (!lacksRelease) release = buildRelease();
});

function folderWith(...files) {
  const data = tempFolder();
  for (const file of files) copyFileSync(join(FOLDER, file), join(data, file));
  return data;
}

const world = (data, ...words) => cli(['world', ...words, '--data', data]);
const hashesIn = (data) =>
  DATABASES.map((file) =>
    createHash('sha256')
      .update(readFileSync(join(data, file)))
      .digest('hex'),
  );
const formatIn = ({ records }) => JSON.parse(Buffer.from(records.find(({ kind }) => kind === 'genesis').data)).format;

async function withStore(where, role, job) {
  const store = await openStore({ ...where, role });
  return job(store).finally(() => store.close());
}

/** The format of the stored world, and that of each backup that was made for an upgrade. */
const formatsIn = (data) =>
  withStore({ data }, 'reader', async (store) => {
    const backups = (await listBackups(store)).filter(({ reason }) => reason === 'upgrade');
    return {
      world: formatIn(await readSnapshot(store, expected.id)),
      backups: await Promise.all(backups.map(async ({ id }) => formatIn(await readBackup(store, expected.id, id)))),
    };
  });

async function load(store) {
  const lease = await Lease.take(store, expected.id, 'room');
  return (await openWorld({ store, content, mods: [] }, lease).finally(() => lease.release())).world;
}

test.each([
  { source: 'database', files: DATABASES, backups: [1] },
  { source: 'export', files: [], command: ['import', EXPORT], backups: [1] },
  // What it is converted from is a backup already.
  { source: 'backup', files: ['backups.db'], command: ['restore', expected.id], backups: [] },
])(
  'the $source of a late-game world of format 1 opens whole, is converted once, and is then refused by 0.1.0',
  async ({ files, command, backups }) => {
    const data = folderWith(...files);
    if (command !== undefined) {
      await world(data, ...command);
      expect(await formatsIn(data)).toEqual({ world: RECORD_FORMAT, backups });
    }
    expect(factsOfFormat1(await storedWorld({ data }, expected.id))).toEqual(expected.facts);
    const server = await startServer({ data });
    const owner = await server.joinBot({ world: expected.id, key: expected.ownerKey });
    const newcomer = await server.joinBot({ world: expected.id, invite: expected.invite });
    expect(owner.session.admission.role).toBe('owner');
    expect(await newcomer.session.audit()).toBe(true);
    await server.stop();
    await withStore({ data }, 'writer', load);
    expect(await formatsIn(data)).toEqual({ world: RECORD_FORMAT, backups });
    expect(await world(data, 'verify')).toMatchObject({ code: 0 });

    if (lacksRelease) return;
    const before = hashesIn(data);
    expect(release('serve', '--port', '0', '--data', data)).toMatchObject(NEWER);
    expect(hashesIn(data)).toEqual(before);
  },
);

test('a conversion that cannot be backed up, or fails midway, leaves the world as it was, and the next one loses nothing', async () => {
  await withStore({ data: folderWith(...DATABASES) }, 'writer', async (store) => {
    const before = await readSnapshot(store, expected.id);
    for (const [{ query }, table, when] of [
      [store.vault, 'backups', 'true'],
      [store.main, 'records', "new.kind = 'tiles'"],
    ]) {
      await sql
        .raw(`create trigger fault before insert on ${table} when ${when} begin select raise(abort, 'full'); end`)
        .execute(query);
      await expect(load(store)).rejects.toThrow('full');
      expect(await readSnapshot(store, expected.id)).toEqual(before);
      await sql`drop trigger fault`.execute(query);
    }
    await load(store);
    expect(factsOfFormat1(await load(store))).toEqual(expected.facts);
  });
});

test('a rollback to a backup of format 1 stores it converted, from the game and from the command line', async () => {
  const data = folderWith(...DATABASES);
  const [{ id: backup }] = JSON.parse((await world(data, 'backups', '--json')).stdout);
  await world(data, 'restore', expected.id, String(backup));
  expect(await formatsIn(data)).toEqual({ world: RECORD_FORMAT, backups: [] });
  const server = await startServer({ data });
  await server.api('owner/rollback', { world: expected.id, key: expected.ownerKey, backup });
  expect(await formatsIn(data)).toEqual({ world: RECORD_FORMAT, backups: [] });
  expect(factsOfFormat1(await storedWorld({ data }, expected.id))).toEqual(expected.facts);
});

test('commands that only read convert in memory, and leave the files as 0.1.0 wrote them', async () => {
  const data = folderWith(...DATABASES);
  const before = hashesIn(data);
  const [file, image] = [join(data, 'export'), join(data, 'map')];
  for (const words of [['list'], ['verify'], ['backups'], ['export', expected.id, file], ['map', expected.id, image]])
    expect(await world(data, ...words), words[0]).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(`${expected.id}|Wrote`),
    });
  expect(hashesIn(data)).toEqual(before);
  const exported = await unpackArchive(readFileSync(file));
  expect(formatIn(exported)).toBe(RECORD_FORMAT);
  expect(factsOfFormat1(runToEnd(loadWorld(content, exported.records)))).toEqual(expected.facts);
});

describe.skipIf(lacksRelease)('0.1.0', () => {
  test('refuses a new export, new backups, and converted records even in an export of its own version', async () => {
    const data = folderWith(...DATABASES);
    const [file, disguised] = [join(data, 'export'), join(data, 'disguised')];
    await world(data, 'export', expected.id, file);
    const [old, { records }] = [EXPORT, file].map((path) => JSON.parse(gunzipSync(readFileSync(path))));
    writeFileSync(disguised, gzipSync(JSON.stringify({ ...old, records })));
    const target = tempFolder();
    for (const path of [file, disguised])
      expect(release('world', 'import', path, '--data', target)).toMatchObject(NEWER);
    expect(release('world', 'list', '--json', '--data', target).stdout).toBe('[]\n');

    await world(data, 'backup');
    const lost = tempFolder();
    copyFileSync(join(data, 'backups.db'), join(lost, 'backups.db'));
    expect(release('world', 'restore', expected.id, '--data', lost)).toMatchObject(NEWER);
    expect(hashesIn(lost)[1]).toBe(hashesIn(data)[1]);
  });

  test.skipIf(lacks('postgres'))(
    'leaves a PostgreSQL database that opens whole, and refuses it afterwards',
    async () => {
      const where = { databaseUrl: await (await startPostgres()).newDatabase() };
      const flags = ['--database-url', where.databaseUrl];
      release('world', 'import', EXPORT, ...flags);
      release('world', 'backup', ...flags);
      expect(factsOfFormat1(await storedWorld(where, expected.id))).toEqual(expected.facts);
      expect(await withStore(where, 'reader', listBackups)).toMatchObject([{ reason: 'manual' }]);
      await withStore(where, 'writer', async (store) => {
        await load(store);
        expect(formatIn(await readSnapshot(store, expected.id))).toBe(RECORD_FORMAT);
        expect(factsOfFormat1(await load(store))).toEqual(expected.facts);
      });
      expect(release('world', 'verify', ...flags)).toMatchObject(NEWER);
    },
  );
});
