import { Encoder } from '@colyseus/schema';
import { afterAll, expect, test } from 'vitest';
import { Bot } from '../../../server/bots/bot.ts';
import { Projection } from '../../../server/room/schema/projection.ts';
import { chunkOf } from '../../../shared/hex/chunk.ts';
import { tileAtColumn, tileUnder } from '../../../shared/hex/tile.ts';
import { MAX_FIXTURES_PER_CHUNK } from '../../../shared/protocol/limits.ts';
import { storedWorld } from '../../support/diggers.ts';
import { denseWorld, importWorld } from '../../support/largest-world.ts';
import { cleanUp, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';
import { run, standAt } from '../../support/world.ts';

afterAll(cleanUp);

test('players who all jump to dense places at once get their chunks over several patches, their own first', () => {
  const world = denseWorld({ tiles: 60_000, fixtures: 30_000, graves: 0 });
  const players = Array.from({ length: 16 }, (_, index) => index + 1);
  run(
    world,
    players.map((player) => ({ type: 'join', player, name: `Digger ${player}` })),
  );
  for (const player of players) standAt(world, player, tileAtColumn(player * 32 - 256, 63));
  const projection = new Projection(world);
  const encoder = new Encoder(projection.state);
  const viewers = players.map((player) => projection.addViewer(String(player), world.crew.get(player)));
  const fixturesShown = () =>
    viewers.reduce(
      (sum, { chunks }) => sum + [...chunks].reduce((more, chunk) => more + world.fixtures.inChunk(chunk).size, 0),
      0,
    );
  const added = [];
  const firstChunks = new Map();
  do {
    const before = fixturesShown();
    projection.sync();
    encoder.discardChanges();
    added.push(fixturesShown() - before);
    for (const { player, chunks } of viewers) if (chunks.size > 0) firstChunks.set(player, [...chunks][0]);
  } while (projection.isBehind);
  expect(added.length).toBeGreaterThan(10);
  expect(Math.max(...added)).toBeLessThanOrEqual(1500 + MAX_FIXTURES_PER_CHUNK);
  for (const [{ x, y }, chunk] of firstChunks) expect(chunk).toBe(chunkOf(tileUnder(x, y)));
  expect(Math.min(...viewers.map(({ chunks }) => chunks.size))).toBeGreaterThanOrEqual(7);
});

test('a dense world goes through storage whole and reaches a client whole, and the log stays JSON', async () => {
  const ids = { id: 'denseworld01', invite: 'invite-of-the-dense-world', key: 'key-of-the-dense-worlds-owner' };
  const [data, world] = [tempFolder(), denseWorld({ tiles: 4000, fixtures: 3000, graves: 2000 })];
  await importWorld(data, world, ids);
  const server = await startServer({ data });
  const owner = { world: ids.id, key: ids.key };
  await server.api('owner/new-generation', owner);
  const { backups } = await server.api('owner/backups', owner);
  await server.api('owner/rollback', { ...owner, backup: backups.find(({ reason }) => reason === 'collapse').id });
  const bot = await Bot.join({ url: server.url }, owner);
  onCleanup(() => bot.leave());
  await until(() => bot.view.fixtures.size > 1000);
  expect(await bot.session.differences()).toEqual([]);
  const stored = await storedWorld(server, ids.id);
  expect({ graves: stored.graves.size, fixtures: stored.fixtures.size }).toEqual({ graves: 2000, fixtures: 3000 });
  expect(
    server
      .log()
      .split('\n')
      .filter((line) => line !== '' && !line.startsWith('{')),
  ).toEqual([]);
});
