import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { builtPath } from '../../../server/paths.ts';
import { unpackArchive } from '../../../server/store/archive.ts';
import { askServer } from '../../../server/store/store.ts';
import { newSecret } from '../../../shared/protocol/links.ts';
import { jsonOf } from '../../support/operator.ts';
import { cleanUp, cli, startServer, tempFolder, until } from '../../support/server.ts';
import { lacks, startPostgres } from '../../support/services.ts';

afterAll(cleanUp);

const piped = (args, input) => execFileSync(process.execPath, [builtPath('cli.js'), ...args], { input });

describe.for(['SQLite', 'PostgreSQL'])('on %s', (kind) => {
  test.skipIf(kind === 'PostgreSQL' && lacks('postgres'))(
    'status, announce and stop reach the running server, and say so when there is none',
    async () => {
      const args = kind === 'SQLite' ? [] : ['--database-url', await (await startPostgres()).newDatabase()];
      const server = await startServer({ args });
      const place = ['--data', server.data, ...args];
      const [world, resting] = [await server.createWorld(), await server.createWorld()];
      const { session } = await world.join({ name: 'Flint' });
      const status = await jsonOf('status', ...place);
      expect(status).toMatchObject({
        worlds: [{ id: world.id, name: 'Test world', players: ['Flint'] }],
        otherWorlds: [{ id: resting.id, backedUpAtMs: null, isUnreachable: false }],
      });
      expect(status.worlds[0].tickMs).toBeGreaterThan(0);

      const heard = [];
      session.onNotice((notice) => notice.type === 'announced' && heard.push(notice.text));
      expect(await jsonOf('announce', 'Back', 'at nine', ...place)).toEqual({ worlds: 1, players: 1 });
      await until(() => heard.includes('Back at nine'));

      await askServer({ data: server.data, databaseUrl: args[1] }, { type: 'stop', seconds: 600 });
      const latecomer = await world.join();
      await until(() => [session, latecomer.session].every(({ stopsAtMs }) => stopsAtMs > performance.now() + 400_000));
      const stopping = cli(['stop', '--in', '1', ...place]);
      await until(() => session.link.why === 'server-stopping');
      expect(await stopping).toMatchObject({ code: 0, stdout: expect.stringContaining('It has stopped.') });
      expect(await until(() => server.child.exitCode !== null && { code: server.child.exitCode })).toEqual({ code: 0 });
      expect(await cli(['status', ...place])).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/^deepwick: no server is running on .*\n$/),
      });
    },
  );
});

describe('while the server runs', () => {
  let server;
  let ids;
  const world = (...args) => jsonOf('world', ...args, '--data', server.data);
  beforeAll(async () => {
    server = await startServer({ args: ['--base-path', '/dig/'] });
    const create = async (name) => (await server.api('create', { key: newSecret(), name, playerName: 'Me' })).world;
    ids = { pit: await create('Our Pit'), twin: await create('Twin'), otherTwin: await create('twin') };
  });

  test("a world's name stands for its id, a deleted world's too, and links have the server's own address", async () => {
    expect(await world('owner-link', 'our pit')).toMatchObject({
      id: ids.pit,
      link: expect.stringContaining(`${server.url}#world=${ids.pit}&pass=`),
    });
    await world('delete', 'Our Pit');
    expect(await world('restore', 'Our Pit')).toMatchObject({ id: ids.pit });
    await expect(world('delete', 'Twin')).rejects.toThrow(/2 worlds are called "Twin"; give one's id/);
  });

  test('export --all writes a private, dated file for each world, and never over an earlier one', async () => {
    const folder = join(tempFolder(), 'nightly');
    const written = await world('export', '--all', folder);
    await world('export', '--all', folder);
    expect(readdirSync(folder)).toHaveLength(6);
    for (const { id, file } of written) {
      expect(file).toMatch(/-\d{4}-\d\d-\d\dT[\d-]+Z\.deepwick$/);
      expect(statSync(file).mode & 0o777).toBe(0o600);
      expect((await unpackArchive(readFileSync(file))).world.id).toBe(id);
    }
  });

  test('- is standard output: one export, which import reads from a pipe, or a tar archive of all', async () => {
    const one = piped(['world', 'export', ids.twin, '-', '--data', server.data]);
    expect(JSON.parse(piped(['world', 'import', '-', '--data', tempFolder(), '--json'], one)).id).toBe(ids.twin);
    const folder = join(tempFolder(), 'unpacked');
    mkdirSync(folder);
    execFileSync('tar', ['-xf', '-'], {
      cwd: folder,
      input: piped(['world', 'export', '--all', '-', '--data', server.data]),
    });
    const worlds = await Promise.all(
      readdirSync(folder).map((name) => unpackArchive(readFileSync(join(folder, name)))),
    );
    expect(worlds.map((each) => each.world.id).sort()).toEqual(Object.values(ids).sort());
  });
});
