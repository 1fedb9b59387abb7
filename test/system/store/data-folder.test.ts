import { execSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { builtPath } from '../../../server/paths.ts';
import { backUp, listBackups } from '../../../server/store/backups.ts';
import { answerRequests, ask } from '../../../server/store/mailbox.ts';
import { renameWorld } from '../../../server/store/members/members.ts';
import { hostKeyOf } from '../../../server/store/settings.ts';
import { openStore } from '../../../server/store/store.ts';
import { findWorld } from '../../../server/store/worlds.ts';
import expected from '../../fixtures/format-1/expected.json';
import { cleanUp, cli, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';

afterAll(cleanUp);

const EXPORT = 'test/fixtures/format-1/late-game.deepwick';
const isRoot = process.getuid() === 0;
const world = (data, ...words) => cli(['world', ...words, '--data', data]);
const refusal = (cause) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^deepwick: .*${cause}.*\n$`)),
});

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
    await hostKeyOf(store);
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

test('damaged backups stop neither an export nor the server, which says so, keeps the file and starts new ones', async () => {
  const data = storedFolder();
  const damaged = readFileSync(join(data, 'backups.db')).fill(0xaa, 4096, 30_000);
  writeFileSync(join(data, 'backups.db'), damaged);
  expect(await world(data, 'export', expected.id, join(data, 'export'))).toMatchObject({ code: 0 });
  expect(await world(data, 'verify')).toEqual({ ...refusal('backups.db is damaged'), stdout: `${expected.id}: ok\n` });
  expect(await world(data, 'delete', expected.id)).toEqual(refusal('backups.db is damaged'));

  const server = await startServer({ data, args: ['--backup-minutes', '0.01'] });
  const [, aside] = await until(() => server.log().match(/backups.db was damaged.* kept as (\S+),/));
  expect(readFileSync(aside).equals(damaged)).toBe(true);
  await until(
    async () => (await server.api('owner/backups', { world: expected.id, key: expected.ownerKey })).backups[0],
  );
});

test.skipIf(!existsSync('/proc/self/fd'))(
  'a command beside a server has no database open for writing, and the server makes its changes',
  async () => {
    const server = await startServer({ data: storedFolder() });
    await server.createWorld();
    const writableFiles = () =>
      readdirSync('/proc/self/fd')
        .map((fd) => `/proc/self/fd/${fd}`)
        .filter((link) => existsSync(link) && lstatSync(link).mode & 0o200)
        .map((link) => readlinkSync(link))
        .filter((file) => file.startsWith(server.data) && file.endsWith('.db'));
    const [reader, writer] = await Promise.all(
      ['reader', 'writer'].map((role) => openStore({ data: server.data, role })),
    );
    const { id } = await backUp(writer, expected.id, 'manual');
    await renameWorld(writer, expected.id, 'Flint');
    expect((await listBackups(reader))[0].id).toBe(id);
    expect((await findWorld(reader, expected.id)).name).toBe('Flint');
    expect(writableFiles()).toEqual([]);
    await reader.close();

    const main = readFileSync(join(server.data, 'worlds.db'));
    for (const command of ['list', 'backup']) expect(await world(server.data, command)).toMatchObject({ code: 0 });
    expect(readFileSync(join(server.data, 'worlds.db')).equals(main), 'the log was not checkpointed').toBe(true);

    await server.stop('SIGKILL');
    await renameWorld(writer, expected.id, 'Slate');
    expect(writableFiles(), 'with the server gone, the command writes').toEqual([join(server.data, 'worlds.db')]);
    await writer.close();
  },
);

test('commands that start together all do their work', async () => {
  const data = storedFolder();
  const runs = await Promise.all([1, 2, 3].map(() => world(data, 'backup')));
  expect(runs.map(({ stderr }) => stderr).join('')).toBe('');
  expect(JSON.parse((await world(data, 'backups', '--json')).stdout)).toHaveLength(4);
});

test('a server that starts while a command has the folder waits for it', async () => {
  const data = storedFolder();
  const command = await openStore({ data, role: 'writer' });
  let hasAsked = false;
  const watcher = watch(join(data, 'requests'), () => {
    hasAsked = true;
  });
  const starting = openStore({ data, role: 'server' });
  await until(() => hasAsked, 'the server has found the folder taken');
  watcher.close();
  await command.close();
  const server = await starting;
  onCleanup(server.close);
  expect(await findWorld(server, expected.id)).toMatchObject({ id: expected.id });
});

test('a request that nobody took is withdrawn, and is not carried out later', async () => {
  const data = tempFolder();
  mkdirSync(join(data, 'requests'));
  expect(await ask(data, 'early')).toBeUndefined();
  const heard = [];
  onCleanup(answerRequests(data, async (request) => heard.push(request)));
  await until(() => ask(data, 'late'));
  expect(heard).toEqual(['late']);
});
