import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { StoredRecordings } from '../../../server/recording/stored-recordings.ts';
import { listParts } from '../../../server/store/recordings.ts';
import { openStore } from '../../../server/store/store.ts';
import { newSecret } from '../../../shared/protocol/links.ts';
import { jsonOf, linesOf, operatorOf } from '../../support/operator.ts';
import { cleanUp, cli, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';
import { lacks, startPostgres } from '../../support/services.ts';

afterEach(cleanUp);

const newFile = () => join(tempFolder(), 'game.deepwick-recording');

for (const database of ['SQLite', 'PostgreSQL']) {
  test.skipIf(database === 'PostgreSQL' && lacks('postgres'))(
    `on ${database}, play through a rollback and a kill is recorded, and goes with its world`,
    async () => {
      const databaseUrl = database === 'SQLite' ? undefined : await (await startPostgres()).newDatabase();
      const args = databaseUrl === undefined ? [] : ['--database-url', databaseUrl];
      let server = await startServer({ args });
      const place = ['--data', server.data, ...args];
      const world = await server.createWorld();
      const bot = await world.join({ name: 'Ann' });
      const player = bot.view.me.id;
      const { backup } = await server.api('owner/back-up', world.owner);
      await server.api('owner/rollback', { ...world.owner, backup });
      await until(() => linesOf(server).some(({ msg }) => msg === 'reconnected'));
      await server.stop(database === 'SQLite' ? 'SIGKILL' : 'SIGTERM');
      server = await startServer({ args, data: server.data, port: server.port });
      await until(() => linesOf(server).some(({ msg }) => msg === 'reconnected'));
      await until(async () => (await jsonOf('status', ...place)).worlds[0].connections[0]?.isAway === false);
      await world.stage({ type: 'give', items: { wood: 7 } }, { type: 'give', player, items: { torch: 3 } });

      const inside = await jsonOf('world', 'inspect', world.id, ...place);
      expect(inside.stash).toEqual({ wood: 7 });
      expect(inside.players).toMatchObject([{ name: 'Ann', bag: { torch: 3 } }]);

      const file = newFile();
      await jsonOf('world', 'recording', world.id, file, ...place);
      const report = await jsonOf('replay', file);
      expect(report).toMatchObject({ matches: true, reloads: 2, players: [{ name: 'Ann' }] });
      expect(report.hashesChecked).toBeGreaterThan(1);

      writeFileSync(file, await server.api('owner/recording', world.owner));
      expect((await jsonOf('replay', file)).ticks).toBeGreaterThan(report.ticks);

      await server.api('owner/delete', world.owner);
      const store = await openStore({ data: server.data, databaseUrl, role: 'reader' });
      onCleanup(store.close);
      expect(await listParts(store)).toEqual([]);
      expect(await store.main.query.selectFrom('recording_pieces').select('piece').execute()).toEqual([]);
    },
  );
}

test('recordings give way when a write finds the disk full, and only then', async () => {
  const server = await startServer();
  const world = await server.createWorld();
  await world.join();
  await server.stop();
  const store = await openStore({ data: server.data, role: 'writer' });
  onCleanup(store.close);
  const recordings = new StoredRecordings(store, { release: {}, maxBytes: 1e9 }, { warn() {} });
  recordings.noteFailedWrite(new Error('connection refused'));
  await recordings.trim();
  expect(await listParts(store)).toHaveLength(1);
  recordings.noteFailedWrite(new Error('database or disk is full'));
  await recordings.trim();
  expect(await listParts(store)).toEqual([]);
  await expect(recordings.sinkFor(world.id).append({ isSave: true, data: Buffer.from('x') })).rejects.toThrow('paused');
});

test('with recording switched off, the host still sees each line and who was refused', async () => {
  const server = await startServer({ args: ['--recording-megabytes', '0'] });
  const world = await server.createWorld({ maxPlayers: 1 });
  await server.api('owner/rename', { ...world.owner, name: 'Old Mine' });
  const bot = await world.join({ name: 'Ann' });
  await expect(
    server.api('join', { world: world.id, invite: world.invite, key: newSecret(), playerName: 'Bo' }),
  ).rejects.toThrow('full');
  bot.session.drop();
  await until(() => linesOf(server).some(({ msg }) => msg === 'reconnected'));

  const { call } = await operatorOf(server);
  expect((await call('status')).worlds[0].connections).toMatchObject([
    { name: 'Ann', pingMs: expect.any(Number), drops: 1 },
  ]);
  expect(await server.metric('deepwick_dropped_connections_total')).toBe(1);
  const { stdout } = await cli(['status', '--data', server.data]);
  expect(stdout).toMatch(/\d+ ms +\d+ +\d+ +1 +Ann/);
  expect(stdout).toContain('Bo found the world full, in Old Mine');
  await expect(call('announce', { text: 'two\nlines' })).rejects.toThrow(/^An announcement is one line/);

  const { code, stderr } = await cli(['world', 'recording', world.id, newFile(), '--data', server.data]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('has no recording') });
});

test('a simulation replays to its own figures, and a bad file gets one line', async () => {
  const file = newFile();
  const { stateHash, ticks, tilesDug } = await jsonOf('simulate', '--ticks', '500', '--players', '1', '--record', file);
  expect(await jsonOf('replay', file)).toMatchObject({ matches: true, stateHash, ticks, tilesDug });

  const whole = readFileSync(file);
  const complaintAbout = async (bytes, size = bytes.length) => {
    writeFileSync(file, bytes);
    truncateSync(file, size);
    const { code, stderr } = await cli(['replay', file]);
    return `${code} ${stderr.replace(`deepwick: ${file} `, '')}`;
  };
  expect(await complaintAbout(whole, whole.length - 20)).toMatch(
    /^0 is cut off; playing the 0:\d\d of it that are whole\n$/,
  );
  expect(await complaintAbout(Buffer.from(whole).fill(0, 200, 220))).toMatch(
    /^1 is damaged: the checksum at byte \d+ is wrong\n$/,
  );
  expect(await complaintAbout(whole, 2 ** 28)).toBe('1 is too large: it holds more than 128 MB\n');
});
