import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { afterEach, describe, expect, test } from 'vitest';
import { LEASE_MS } from '../../../server/store/lease.ts';
import { fetchContent } from '../../../shared/protocol/api-client.ts';
import { startCluster } from '../../support/cluster.ts';
import { setDigging, storedWorld } from '../../support/diggers.ts';
import { rawClient } from '../../support/raw-client.ts';
import { cleanUp, onCleanup, until } from '../../support/server.ts';
import { lacks } from '../../support/services.ts';

afterEach(cleanUp);

async function crewAtWork() {
  const cluster = await startCluster();
  const world = await cluster.proxy.createWorld();
  const bots = await Promise.all([1, 2, 3, 4].map(() => world.join()));
  const digs = await setDigging(world, bots);
  const seatsOf = (field) => [...new Set(bots.map(({ session }) => session.admission.seat[field]))];
  const [home] = seatsOf('processId');
  await until(() => digs.length > 0 && performance.now() - digs[0].atMs > 3000);
  return {
    ...cluster,
    world,
    bots,
    digs,
    seatsOf,
    holder: cluster.nodes[home],
    other: Object.values(cluster.nodes).find((node) => node !== cluster.nodes[home]),
    hasMoved: () =>
      bots.every(({ session }) => session.link.state === 'open' && session.admission.seat.processId !== home),
    async digsOn() {
      const count = digs.length;
      await until(() => digs.length > count + 5);
    },
    async lostOf(some) {
      const { terrain } = await storedWorld(cluster, world.id);
      return some.filter(({ tile }) => !terrain.isOpen(tile));
    },
  };
}

/** Gives a check that the crew kept its room and its sockets, and that joining and saving work again. */
function watchCrew({ bots, seatsOf, nodes, world, proxy, holder }) {
  const [room] = seatsOf('roomId');
  const links = [];
  for (const { session } of bots) session.onLink((link) => links.push(link));
  return async () => {
    for (const node of Object.values(nodes)) {
      const { seat } = await until(() => node.api('join', world.owner).catch(() => undefined));
      expect(seat.roomId).toBe(room);
    }
    await (await proxy.createWorld()).join();
    await until(async () => (await fetch(`${holder.url}readyz`)).ok);
    expect(links).toEqual([]);
  };
}

describe.skipIf(lacks('postgres', 'redis-server', 'nginx'))('two processes behind a proxy', () => {
  test('a crew that arrives through both ends up in one room, and the owner reaches it through either', async () => {
    const { proxy, nodes } = await startCluster();
    for (let round = 0; round < 4; round++) {
      const world = await proxy.createWorld();
      const admissions = await Promise.all(
        Object.values(nodes).map((node, index) =>
          node.api('join', {
            world: world.id,
            invite: world.invite,
            key: `key-${index}`.padEnd(22, 'x'),
            playerName: 'Direct',
          }),
        ),
      );
      const bots = await Promise.all([1, 2, 3, 4].map(() => world.join()));
      expect(
        new Set([...admissions, ...bots.map(({ session }) => session.admission)].map(({ seat }) => seat.roomId)).size,
      ).toBe(1);
      await Object.values(nodes)[round % 2].api('owner/reset', { ...world.owner, seed: 5 });
      await until(() => bots.every(({ view }) => view.terrain.generator.genesis.seed === 5 && view.crew.size === 4));
    }
  });

  test('a process that is told to stop hands its worlds over, with nothing lost', async () => {
    const { holder, hasMoved, digs, lostOf, digsOn } = await crewAtWork();
    const startMs = performance.now();
    expect(await holder.stop()).toBe(0);
    const before = [...digs];
    await until(hasMoved);
    console.info(`The handover took ${Math.round(performance.now() - startMs)} ms.`);
    await digsOn();
    expect(await lostOf(before)).toEqual([]);
  });

  test("a killed process's players play on the other, with at most two seconds lost", async () => {
    const { holder, hasMoved, digs, lostOf, digsOn, seatsOf } = await crewAtWork();
    const killedAtMs = performance.now();
    await holder.stop('SIGKILL');
    expect(await lostOf(digs.filter(({ atMs }) => killedAtMs - atMs > 2000))).toEqual([]);
    await until(hasMoved);
    console.info(`The crew was back ${Math.round(performance.now() - killedAtMs)} ms after the kill.`);
    await digsOn();
    expect(seatsOf('roomId').length).toBe(1);
  });

  test('a process that is frozen past its lease and then woken writes nothing, and sends its players on', async () => {
    const { holder, hasMoved, world, bots, databaseUrl, digsOn } = await crewAtWork();
    const patient = await rawClient(holder, world);
    holder.child.kill('SIGSTOP');
    await until(hasMoved, 'the crew moved', 90_000);
    await digsOn();
    await world.stage({ type: 'give', items: { gold: 7 } });
    await Promise.all(bots.map((bot) => bot.leave()));
    await until(async () => (await storedWorld({ databaseUrl }, world.id)).crew.size === 0);
    const { tick } = await storedWorld({ databaseUrl }, world.id);

    holder.child.kill('SIGCONT');
    await patient.closed;
    await until(
      async () =>
        holder.log().includes('another process has taken it over') && (await holder.metric('deepwick_rooms')) === 0,
    );
    const after = await storedWorld({ databaseUrl }, world.id);
    expect({ tick: after.tick, gold: after.stash.get('gold') }).toEqual({ tick, gold: 7 });
  });

  test('a database that is down for longer than a lease moves no world and loses no play, however many try to join', async () => {
    const crew = await crewAtWork();
    const { holder, other, postgres, digs, lostOf, world, bots } = crew;
    const isUndisturbed = watchCrew(crew);
    const joinElsewhere = () => other.api('join', world.owner).catch(() => undefined);
    await postgres.stop();
    const lapsed = sleep(LEASE_MS);
    await until(() => bots[0].session.status.saveFailing);
    await lapsed;
    const [health, readiness] = await Promise.all(['healthz', 'readyz'].map((path) => fetch(holder.url + path)));
    expect({ health: health.status, readiness: readiness.status }).toEqual({ health: 200, readiness: 503 });
    expect(await health.json()).toMatchObject({ status: 'failing', database: 'failing', saving: 'failing' });

    // The other process reaches the database first, and finds the lease lapsed.
    const during = [...digs];
    holder.child.kill('SIGSTOP');
    await postgres.start();
    const joining = Promise.all([1, 2, 3].map(() => until(joinElsewhere)));
    await sleep(700);
    holder.child.kill('SIGCONT');
    await joining;
    await isUndisturbed();
    expect(await lostOf(during)).toEqual([]);
  });

  test('while Redis is down a world goes on, a ban through the other process lands, and a refused order is not run later', async () => {
    const crew = await crewAtWork();
    const { other, redis, digsOn, world, bots } = crew;
    const banned = await world.join();
    const isUndisturbed = watchCrew(crew);
    await redis.stop();
    await other.api('owner/ban', { ...world.owner, player: banned.view.me.id });
    expect(await until(() => banned.session.link.why)).toBe('banned');
    const order = other.api('owner/options', { ...world.owner, options: { maxPlayers: 32 } });
    await expect(order).rejects.toMatchObject({ code: 'unavailable' });
    await digsOn();
    await redis.start();
    await isUndisturbed();
    expect(bots[0].view.status.options.maxPlayers).not.toBe(32);
  });

  test("processes with different content each serve the other's, so round robin fails no join", async () => {
    const { proxy, nodes } = await startCluster({ b: ['--content', 'examples/three-caverns'] });
    const hashes = new Set();
    for (const [asked, other] of [Object.values(nodes), Object.values(nodes).reverse()]) {
      const { contentHash } = await asked.api('join', (await asked.createWorld()).owner);
      hashes.add(contentHash);
      expect(await fetchContent(other, contentHash)).toEqual(await fetchContent(asked, contentHash));
    }
    expect(hashes.size).toBe(2);
    await expect(fetchContent(proxy, 'f'.repeat(24))).rejects.toMatchObject({ code: 'not-found' });
  });

  test('an order from the other process is carried out, also just as its world unloads', async () => {
    const { proxy, nodes } = await startCluster();
    const [holder, other] = Object.values(nodes);
    const give = { type: 'give', items: { coal: 1 } };
    const worlds = await Promise.all(Array.from({ length: 30 }, () => holder.createWorld()));
    await Promise.all(
      worlds.map(async ({ id, stage }, index) => {
        await sleep(60 * index);
        await stage(give);
        // An empty room unloads after two seconds.
        await sleep(1980 + 2 * index);
        await other.api('admin/stage', { world: id, stagings: [give] });
      }),
    );
    for (const world of worlds.slice(0, 3)) expect((await world.join({}, proxy.admin)).view.stash.get('coal')).toBe(2);
  });

  test('two hundred rooms come and go, and leave no key or subscription in Redis', async () => {
    const { proxy, nodes, redis } = await startCluster();
    const client = new Redis(redis.url);
    onCleanup(() => client.disconnect());
    const contents = async () => [(await client.keys('*')).sort(), (await client.pubsub('CHANNELS')).sort()];
    const before = await contents();
    const lane = async () => {
      for (let made = 0; made < 25; made++) {
        const world = await proxy.createWorld();
        if (made % 8 === 0) await (await world.join({}, proxy.admin)).leave();
        else await world.stage({ type: 'give', items: { coal: 1 } });
        await proxy.api('admin/delete', { world: world.id });
      }
    };
    await Promise.all(Array.from({ length: 8 }, lane));
    for (const node of Object.values(nodes)) await until(async () => (await node.metric('deepwick_rooms')) === 0);
    await expect.poll(contents, { timeout: 30_000 }).toEqual(before);
  });
});
