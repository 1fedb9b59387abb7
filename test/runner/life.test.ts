import { describe, expect, test, vi } from 'vitest';
import { WorldMapCache } from '../../server/room/schema/answers.ts';
import { loadWorld } from '../../server/save/load.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { Close } from '../../shared/protocol/socket/messages.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { memoryWorld, settled, sleep, until } from '../support/memory.ts';
import { content } from '../support/world.ts';

const stored = ({ disk }) => runToEnd(loadWorld(content, disk.records));
const stateOf = ({ server }) => server.live?.runner.state ?? 'unloaded';
const coal = (count) => ({ type: 'give', items: { coal: count } });
/** They change the world, and then throw. */
const BREAKING = [{ type: 'stage', staging: { type: 'give', items: { gold: 999 } } }, { type: 'no such command' }];
const walks = (view, { input }) => Object.assign(input, { move: view.tick % 80 < 40 ? 0 : 32 });

test('an empty world stops ticking, is saved and unloads', async () => {
  const world = memoryWorld();
  await world.stage(coal(3));
  expect({ state: stateOf(world), timers: world.server.host.ticker.timers }).toEqual({ state: 'idle', timers: 0 });
  await until(() => stateOf(world) === 'unloaded');
  expect(stored(world).stash.get('coal')).toBe(3);
});

describe.each([
  ['fail', { isFull: true }, { isFull: false }],
  ['hang', { delayMs: 30_000 }, { delayMs: 0 }],
])('while saves %s', (_, broken, mended) => {
  test('the world stands still within two seconds of its last save, says why, and then goes on with nothing lost', async () => {
    const world = memoryWorld();
    const bot = await world.join();
    bot.behaviour = walks;
    await sleep(3300);
    Object.assign(world.disk, broken);
    await world.stage(coal(1), { type: 'cave', tile: tileAtColumn(9, 9), radius: 1 });
    await sleep(20_000);
    expect(bot.session.status.saveFailing).toBe(true);
    expect(world.server.world.tick - stored(world).tick).toBeLessThanOrEqual(2 * TICKS_PER_SECOND);
    await expect(world.stage(coal(100))).rejects.toMatchObject({ code: 'unavailable' });

    Object.assign(world.disk, mended);
    await until(() => !bot.session.status.saveFailing);
    await sleep(1000);
    expect(stored(world).stash.get('coal')).toBe(1);
    expect(stored(world).terrain.isOpen(tileAtColumn(9, 9))).toBe(true);
    expect({ links: bot.links, differences: await bot.session.differences() }).toEqual({ links: [], differences: [] });
  });

  test('a member still gets in, and is told', async () => {
    const world = memoryWorld();
    await world.join();
    Object.assign(world.disk, broken);
    await until(() => stateOf(world) === 'held');
    expect((await world.join()).session.status.saveFailing).toBe(true);
  });
});

test('a stop whose save fails says so, and the world runs on', async () => {
  const world = memoryWorld();
  const bot = await world.join();
  world.disk.isFull = true;
  await world.stage(coal(1));
  expect(await settled(world.server.live.stop(Close.worldRestarting))).toBe(false);
  await until(() => bot.links.includes('open'));
  expect(bot.view.stash.get('coal')).toBe(1);
});

test('a lease that is lost during the last save fails the stop, and the world unloads once', async () => {
  const world = memoryWorld();
  const release = vi.fn(async () => {});
  const storage = world.disk.takeLease();
  vi.spyOn(world.disk, 'takeLease').mockReturnValueOnce({ ...storage, release });
  world.disk.delayMs = 500;
  await world.stage(coal(1));
  const stopping = world.server.live.stop(Close.serverStopping, Infinity);
  await sleep(100);
  world.disk.revokeLease();
  expect(await settled(stopping)).toBe(false);
  await sleep(5000);
  expect(release).toHaveBeenCalledTimes(1);
});

test('a tick that throws saves none of itself, and its players come back to the last good state', async () => {
  const world = memoryWorld();
  const bot = await world.join();
  world.disk.isFull = true;
  await world.stage(coal(1));
  await until(() => world.server.live.runner.saver.isFailing);
  world.server.live.runner.sources.push({ collect: (commands) => commands.push(...BREAKING) });
  await until(() => stateOf(world) === 'abandoned');
  await sleep(3000);
  world.disk.isFull = false;
  await until(() => bot.links.includes('open'));
  expect(bot.links[0]).toBe('world-restarting');
  expect(Object.fromEntries(bot.view.stash)).toEqual({ coal: 1 });
});

test('a request whose tick throws is refused, and the next one is carried out', async () => {
  const world = memoryWorld();
  await expect(world.run(...BREAKING)).rejects.toMatchObject({ code: 'unavailable' });
  await until(() => stateOf(world) === 'unloaded');
  await world.stage(coal(1));
  expect(Object.fromEntries((await world.join()).view.stash)).toEqual({ coal: 1 });
});

test('a new generation that cannot be backed up is refused, and the crew is told that it was called off', async () => {
  const world = memoryWorld();
  const bot = await world.join();
  world.disk.refusesBackups = true;
  await expect(world.run({ type: 'newGeneration' })).rejects.toThrow('No new generation was begun');
  expect(await bot.notice('upheavalCancelled')).toMatchObject({ kind: 'collapse' });
  expect({ generation: bot.view.status.generation, shaking: bot.session.status.shaking }).toEqual({
    generation: 1,
    shaking: false,
  });
});

test('the things of a player whose row is gone reach the stash at the next load', async () => {
  const world = memoryWorld();
  const bot = await world.join();
  await world.stage({ type: 'give', player: bot.id, items: { gold: 500 } });
  await bot.leave();
  await until(() => stateOf(world) === 'unloaded');
  world.server.roster.members.delete(bot.id);
  await world.send({ type: 'vacancy', isExempt: true });
  await until(() => stateOf(world) === 'unloaded');
  expect(stored(world).stash.get('gold')).toBe(500);
});

test('of a flood of chat, exactly the burst is heard, however long its sender was quiet', async () => {
  const bot = await memoryWorld().join();
  await sleep(30_000);
  for (let line = 0; line < 100; line++) bot.session.act({ type: 'chat', text: 'spam' });
  await sleep(1000);
  expect(bot.chat()).toHaveLength(6);
  expect(bot.events).toContainEqual({ type: 'refused', reason: 'too-fast' });
});

test('a map that cannot be drawn is answered with none, and the next is whole', async () => {
  const world = memoryWorld();
  const bot = await world.join();
  await world.stage({ type: 'tunnels', tiles: 2000 });
  vi.spyOn(WorldMapCache.prototype, 'tileChanged').mockImplementationOnce(() => {
    throw new Error('no ink');
  });
  expect(await bot.session.fetchMap()).toBeUndefined();
  expect((await bot.session.fetchMap()).masks.size).toBe([...world.server.world.terrain.dug.chunks()].length);
});
