import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, test } from 'vitest';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { badNetwork } from '../../support/bad-network.ts';
import { setDigging, storedWorld } from '../../support/diggers.ts';
import { cleanUp, cli, freePort, startServer, tempFolder, until, untilValue } from '../../support/server.ts';
import { lacks } from '../../support/services.ts';
import { content } from '../../support/world.ts';

afterAll(cleanUp);

const KILLS = Number(process.env.KILLS ?? 10);

test(`${KILLS} kills at random moments leave a sound world in which items add up and nothing older than two seconds is gone`, {
  timeout: KILLS * 20_000,
}, async () => {
  const where = { data: tempFolder(), port: await freePort() };
  const random = new Random(1);
  let server = await startServer(where);
  const world = await server.createWorld();
  const bots = await Promise.all([1, 2, 3, 4].map(() => world.join()));
  const digs = await setDigging(world, bots);
  let [checked, oldestLostMs] = [0, 0];
  for (let kill = 0; kill < KILLS; kill++) {
    await until(() => digs.length > 0);
    // Items also change hands, through gravestones and the stash.
    const victim = bots[kill % bots.length];
    await world.stage(
      { type: 'health', player: victim.view.me.id, hp: 0 },
      { type: 'give', player: victim.view.me.id, items: { bronze_pick: 1 } },
    );
    for (const type of ['giveUp', 'storeAll'])
      bots[(kill + Number(type === 'storeAll') * 3) % bots.length].session.act({ type });
    await sleep(random.between(500, 4000));
    const killedAtMs = performance.now();
    await server.stop('SIGKILL');

    expect(await cli(['world', 'verify', '--data', where.data])).toMatchObject({
      code: 0,
      stdout: `${world.id}: ok\n`,
    });
    const { terrain } = await storedWorld(where, world.id);
    for (const { tile, atMs } of digs.splice(0)) {
      if (killedAtMs - atMs > 2000) checked++;
      if (!terrain.isOpen(tile)) oldestLostMs = Math.max(oldestLostMs, killedAtMs - atMs);
    }
    expect(oldestLostMs).toBeLessThanOrEqual(2000);
    server = await startServer(where);
  }
  console.info(
    `${checked} digs were older than two seconds at a kill. The oldest that was lost was ${Math.round(oldestLostMs)} ms old.`,
  );
  expect(checked).toBeGreaterThan(0);
  await Promise.all(bots.map((bot) => bot.leave()));
});

describe.concurrent('a server', () => {
  test('says so and stops when another has its data folder', async () => {
    const { data } = await startServer();
    expect(await cli(['serve', '--port', '0', '--data', data])).toEqual({
      code: 1,
      stdout: '',
      stderr: `deepwick: another Deepwick server is using the data folder ${data}\n`,
    });
  });

  test.skipIf(lacks('prlimit'))(
    'whose disk fills up keeps the stored world whole, holds it still, and saves again when there is room',
    async () => {
      const server = await startServer();
      const world = await server.createWorld();
      const bot = await world.join();
      const digs = await setDigging(world, [bot]);
      const limitFiles = (bytes) => execFileSync('prlimit', ['--pid', String(server.child.pid), `--fsize=${bytes}:`]);
      const health = async () => (await fetch(`${server.url}readyz`)).status;
      // The next save is cut off in the middle of a page.
      limitFiles(statSync(join(server.data, 'worlds.db-wal')).size + 6000);
      await until(() => bot.session.status.saveFailing);
      // From now on no write succeeds, even if a checkpoint empties the log.
      limitFiles(0);
      await untilValue(health, (status) => status === 503);
      expect(await cli(['world', 'verify', '--data', server.data])).toMatchObject({ code: 0 });
      expect((await fetch(`${server.url}healthz`)).status).toBe(200);
      await expect(server.api('owner/new-generation', world.owner)).rejects.toMatchObject({ code: 'unavailable' });
      expect(bot.view.status.generation).toBe(1);

      await bot.leave();
      await until(() => server.log().includes('"left"'));
      expect(await server.metric('deepwick_worlds')).toBe(1);
      limitFiles('unlimited');
      await until(async () => (await server.metric('deepwick_worlds')) === 0);
      const { terrain } = await storedWorld(server, world.id);
      expect(digs.filter(({ tile }) => !terrain.isOpen(tile))).toEqual([]);
      expect(await health()).toBe(200);
    },
  );

  test("has one of a player who connects again while the old socket is half dead, and the old one's end does not remove the new", async () => {
    const server = await startServer();
    const world = await server.createWorld();
    const network = await badNetwork(server);
    const [witness, old] = [await world.join(), await world.join({}, network)];
    network.refuseNew(true);
    network.halfKill();
    const fresh = await world.join({ key: old.key });
    const events = [];
    witness.session.onEvent(({ type }) => events.push(type));
    network.cut();
    const { tick } = witness.view;
    await until(() => witness.view.tick > tick + 140);
    expect({
      crew: witness.view.crew.size,
      link: fresh.session.link.state,
      hasLeft: events.includes('left'),
      connected: await server.metric('deepwick_players'),
    }).toEqual({ crew: 2, link: 'open', hasLeft: false, connected: 2 });
  });

  test('keeps a player who is cut off in the world for some seconds', async () => {
    const server = await startServer();
    const world = await server.createWorld();
    const network = await badNetwork(server);
    const [witness, cutOff] = [await world.join(), await world.join({}, network)];
    // Walking makes each tick known to the witness.
    witness.behaviour = (view, { input }) => Object.assign(input, { move: view.tick % 2 ? 0 : 32 });
    // Their time counts from the last that the room heard of them.
    cutOff.behaviour = witness.behaviour;
    await until(() => witness.view.crew.size === 2);
    const cutAt = witness.view.tick;
    network.refuseNew(true);
    network.cut();
    await until(() => witness.view.crew.size === 1);
    expect(witness.view.tick - cutAt).toBeGreaterThan(3 * TICKS_PER_SECOND);
    expect(cutOff.session.link).toEqual({ state: 'reconnecting', why: 'dropped' });
    network.refuseNew(false);
    await until(() => witness.view.crew.size === 2 && cutOff.session.link.state === 'open');
  });

  test('shows an old world tile for tile the same after its layers file has changed, and a new one with the change', async () => {
    const first = await startServer();
    const world = await first.createWorld();
    const materials = ({ view }) =>
      Array.from(
        { length: 2000 },
        (_, index) => view.terrain.materialAt(tileAtColumn(index % 20, Math.floor(index / 20)))?.id,
      );
    const before = materials(await world.join());
    await first.stop();
    const folder = tempFolder();
    writeFileSync(
      join(folder, 'layers.json'),
      JSON.stringify(content.layers.map((band) => (band.byHand ? { ...band, material: 'clay' } : band))),
    );
    const second = await startServer({ data: first.data, args: ['--content', folder] });
    expect(materials(await second.joinBot({ world: world.id, invite: world.invite }))).toEqual(before);
    expect(materials(await (await second.createWorld()).join())).not.toContain('dirt');
  });

  test('backs up a world that changed, by itself', async () => {
    const server = await startServer({ args: ['--backup-minutes', '0.01'] });
    const { owner } = await server.createWorld();
    expect(await until(async () => (await server.api('owner/backups', owner)).backups[0])).toMatchObject({
      reason: 'scheduled',
    });
  });

  test.each([
    ['truncated', (file) => truncateSync(file, statSync(file).size / 2)],
    ['emptied', (file) => truncateSync(file, 0)],
    ['overwritten in the middle', (file) => writeFileSync(file, readFileSync(file).fill(0xaa, 8192, 30_000))],
    ['not a database', (file) => writeFileSync(file, 'Dear diary, '.repeat(500))],
  ])('refuses a database that is %s by name, and leaves it untouched', async (_, damage) => {
    const server = await startServer();
    await server.createWorld();
    await server.stop();
    const file = join(server.data, 'worlds.db');
    damage(file);
    const bytes = readFileSync(file);
    for (const command of [
      ['serve', '--port', '0'],
      ['world', 'verify'],
    ]) {
      const { code, stderr } = await cli([...command, '--data', server.data]);
      expect({ code, stderr }).toEqual({
        code: 1,
        stderr: expect.stringMatching(`^deepwick: ${file} is damaged.*\n$`),
      });
    }
    expect(readFileSync(file).equals(bytes)).toBe(true);
  });
});
