import { execSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { builtPath } from '../../../server/paths.ts';
import { backUp, listBackups } from '../../../server/store/backups.ts';
import { mainHostKey } from '../../../server/store/host-links.ts';
import { renameWorld } from '../../../server/store/members/members.ts';
import { execute, SqliteThread } from '../../../server/store/sqlite/thread.ts';
import { askServer, openStore } from '../../../server/store/store.ts';
import { findWorld } from '../../../server/store/worlds.ts';
import expected from '../../fixtures/format-1/expected.json';
import { cleanUp, cli, onCleanup, startServer, tempFolder } from '../../support/server.ts';

afterAll(cleanUp);

const EXPORT = 'test/fixtures/format-1/late-game.deepwick';
const isRoot = process.getuid() === 0;
const world = (data, ...words) => cli(['world', ...words, '--data', data]);
const refusal = (cause) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^deepwick: .*${cause}.*\n$`)),
});

/** Of this process. Empty where the system does not list them. */
const openFiles = () =>
  (existsSync('/proc/self/fd') ? readdirSync('/proc/self/fd') : [])
    .map((fd) => `/proc/self/fd/${fd}`)
    .filter((link) => existsSync(link))
    .map((link) => readlinkSync(link));

let template;
beforeAll(async () => {
  template = tempFolder();
  await world(template, 'import', EXPORT);
});

/** A folder with one world and one backup of it. */
function storedFolder() {
  const data = tempFolder();
  for (const file of ['worlds.db', 'backups.db']) cpSync(join(template, file), join(data, file));
  return data;
}

/** Runs a command that the modes of files bind, as they do not bind root. */
function asUser(...args) {
  const [program, ...words] = [
    ...(isRoot ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : []),
    ...[process.execPath, builtPath('cli.js'), ...args],
  ];
  const { status, stdout, stderr } = spawnSync(program, words, { encoding: 'utf8', timeout: 60_000 });
  return { code: status, stdout, stderr };
}

test('a mistyped data folder is refused by every command that needs worlds, and nothing is made there', async () => {
  const [empty, id] = [tempFolder(), expected.id];
  const commands = [['list'], ['verify'], ['backups'], ['backup'], ['export', id], ['restore', id], ['delete', id]];
  for (const words of commands)
    expect(await world(join(empty, 'typo'), ...words), words[0]).toEqual(refusal('no Deepwick data in .*typo'));
  expect(await world(empty, 'backup')).toEqual(refusal('no Deepwick data'));
  expect(readdirSync(empty)).toEqual([]);
});

test('a mistyped world is not taken for one with no backups', async () => {
  expect(await world(template, 'backups', 'typo')).toEqual(refusal('no world "typo"'));
});

test('only their owner can read the databases and their logs, in a folder that all can read, however they were left', async () => {
  const [fresh, old] = [tempFolder(), storedFolder()];
  for (const file of readdirSync(old)) chmodSync(join(old, file), 0o644);
  for (const data of [fresh, old]) {
    chmodSync(data, 0o755);
    const store = await openStore({ data, role: 'server' });
    await mainHostKey(store);
    expect(readdirSync(data)).toEqual(expect.arrayContaining(['worlds.db-wal', 'backups.db']));
    expect(readdirSync(data).filter((file) => statSync(join(data, file)).mode & 0o077)).toEqual([]);
    await store.close();
  }
});

test('every commit is flushed through the cache of the drive', async () => {
  const store = await openStore({ data: tempFolder(), role: 'server' });
  onCleanup(store.close);
  for (const { query } of [store.main, store.vault]) {
    expect((await sql`pragma fullfsync`.execute(query)).rows).toEqual([{ fullfsync: 1 }]);
    expect((await sql`pragma synchronous`.execute(query)).rows).toEqual([{ synchronous: 2 }]);
  }
});

test('a file that cannot be written stops the start by name, with a command that mends it', () => {
  const data = storedFolder();
  chmodSync(join(data, 'backups.db'), 0o400);
  const start = asUser('serve', '--port', '0', '--data', data);
  expect(start).toEqual(refusal(`cannot write to ${data}/backups.db`));
  execSync(start.stderr.split('with: ')[1]);
  expect(asUser('world', 'backup', '--data', data)).toMatchObject({ code: 0 });
});

test.skipIf(!isRoot)(
  "files that are another user's are named, with their owner and a command that mends them all",
  () => {
    const data = storedFolder();
    writeFileSync(join(data, 'worlds.db-wal'), '', { mode: 0o600 });
    for (const file of ['worlds.db-wal', 'backups.db']) chownSync(join(data, file), 4321, 4321);
    expect(asUser('world', 'list', '--data', data)).toEqual(
      refusal('cannot read .*worlds.db-wal. It belongs to user 4321'),
    );
    const start = asUser('serve', '--port', '0', '--data', data);
    expect(start).toEqual(refusal('cannot write to .*worlds.db-wal. It belongs to user 4321'));
    execSync(start.stderr.split('with: sudo ')[1]);
    expect(asUser('world', 'backup', '--data', data)).toMatchObject({ code: 0 });
  },
);

test('a read-only copy can be read, with what only its log holds', async () => {
  const server = await startServer({ data: storedFolder() });
  const { id } = await server.createWorld();
  await server.stop('SIGKILL');
  const [crashed, clean] = [server.data, storedFolder()];
  rmSync(join(crashed, 'worlds.db-shm'));
  for (const [data, last] of [
    [crashed, id],
    [clean, expected.id],
  ]) {
    for (const file of readdirSync(data)) chmodSync(join(data, file), 0o500);
    chmodSync(data, 0o500);
    onCleanup(() => chmodSync(data, 0o700));
    expect(asUser('world', 'verify', '--data', data)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`${last}: ok`),
    });
  }
});

/** A folder with five more backups, in a file that `damage` has then changed. */
async function folderWithDamagedBackups(damage) {
  const data = storedFolder();
  const store = await openStore({ data, role: 'writer' });
  for (let made = 0; made < 5; made++) await backUp(store, expected.id, 'manual');
  const backups = await listBackups(store);
  await store.close();
  const damaged = damage(readFileSync(join(data, 'backups.db')));
  writeFileSync(join(data, 'backups.db'), damaged);
  return { data, backups, damaged };
}

test.each([
  { part: 'header and schema', damage: (bytes) => bytes.fill(0xaa, 0, 4096), lost: 0 },
  { part: 'last page', damage: (bytes) => bytes.subarray(0, -4096), lost: 1 },
])('damage to the $part of the backups costs $lost of them, and leaves no file open', async ({ damage, lost }) => {
  const { data, backups, damaged } = await folderWithDamagedBackups(damage);
  const listed = await world(data, 'backups', '--json');
  expect(JSON.parse(listed.stdout)).toEqual(backups.slice(lost));
  expect(await world(data, 'verify')).toEqual({ ...refusal('backups.db is damaged'), stdout: `${expected.id}: ok\n` });

  const store = await openStore({ data, role: 'server' });
  onCleanup(store.close);
  const [, aside] = store.warnings[0].match(/backups.db was damaged.* is now (\S+)$/);
  expect(openFiles()).not.toContain(aside);
  expect(readFileSync(aside).equals(damaged)).toBe(true);
  expect(await listBackups(store)).toEqual(backups.slice(lost));
  expect(await world(data, 'restore', expected.id)).toMatchObject({ code: 0, stderr: '' });
});

test('backups that only the log of a killed server holds are salvaged too', async () => {
  const server = await startServer({ data: storedFolder() });
  const { backup } = await server.api('owner/back-up', { world: expected.id, key: expected.ownerKey });
  await server.stop('SIGKILL');
  const file = join(server.data, 'backups.db');
  writeFileSync(file, readFileSync(file).fill(0xaa, 4096, 8192));
  const store = await openStore({ data: server.data, role: 'server' });
  onCleanup(store.close);
  expect(store.warnings).toEqual([expect.stringContaining('Backups recovered: 2')]);
  expect((await listBackups(store))[0].id).toBe(backup);
});

test('a command and a server write side by side, and a killed server leaves no world leased', async () => {
  const server = await startServer({ data: storedFolder() });
  await server.joinBot({ world: expected.id, key: expected.ownerKey });
  const writer = await openStore({ data: server.data, role: 'writer' });
  await renameWorld(writer, expected.id, 'Flint');
  await writer.close();
  expect(await server.api('peek', { world: expected.id, key: expected.ownerKey })).toMatchObject({ name: 'Flint' });
  expect(await world(server.data, 'delete', expected.id)).toEqual(refusal('being played'));
  await server.stop('SIGKILL');
  expect(await world(server.data, 'delete', expected.id)).toMatchObject({ code: 0 });
});

test("a user's own files in the data folder are left alone", async () => {
  const data = storedFolder();
  const file = join(data, 'requests', 'wishes.txt');
  mkdirSync(join(data, 'requests'));
  writeFileSync(file, 'more gold');
  utimesSync(file, 0, 0);
  await (await openStore({ data, role: 'server' })).close();
  await world(data, 'import', file);
  expect(readFileSync(file, 'utf8')).toBe('more gold');
});

test('commands that start together all do their work', async () => {
  const data = storedFolder();
  const runs = await Promise.all([1, 2, 3].map(() => world(data, 'backup')));
  expect(runs.map(({ stderr }) => stderr).join('')).toBe('');
  expect(JSON.parse((await world(data, 'backups', '--json')).stdout)).toHaveLength(4);
});

test('a server starts while a command has the folder open', async () => {
  const data = storedFolder();
  const command = await openStore({ data, role: 'writer' });
  onCleanup(command.close);
  const server = await openStore({ data, role: 'server' });
  onCleanup(server.close);
  await renameWorld(command, expected.id, 'Slate');
  expect(await findWorld(server, expected.id)).toMatchObject({ name: 'Slate' });
});

test('a request that nobody took is withdrawn, and is not carried out later', async () => {
  const data = storedFolder();
  const server = await openStore({ data, role: 'server' });
  onCleanup(server.close);
  expect(await askServer({ data }, 'early')).toBeUndefined();
  const heard = [];
  server.answerCommands(async (request) => heard.push(request));
  await askServer({ data }, 'late');
  expect(heard).toEqual(['late']);
});

test('a migration leaves no copy of what the last one kept', async () => {
  const data = tempFolder();
  cpSync('test/fixtures/format-2/worlds.db', join(data, 'worlds.db'));
  const thread = await SqliteThread.start();
  await execute(thread.on(join(data, 'worlds.db')), "create table before_2_worlds as select 'a deleted invite'");
  await thread.stop();
  await (await openStore({ data, role: 'writer' })).close();
  expect(readFileSync(join(data, 'worlds.db'), 'latin1').match(/before_\d|a deleted invite/g)).toBeNull();
});
