import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Bot } from '../../server/bots/bot.ts';
import { readServer, serverFiguresOf, useBetween } from '../../server/loadtest/figures/server-figures.ts';
import { withChecksum } from '../../server/records.ts';
import { Projection } from '../../server/room/schema/projection.ts';
import { loadWorld } from '../../server/save/load.ts';
import { saveWorld, takeUnsaved } from '../../server/save/save.ts';
import { placeTorch } from '../../server/step/staging/ground.ts';
import { step } from '../../server/step/step.ts';
import { resolveUpheaval } from '../../server/step/upheaval.ts';
import { Lease } from '../../server/store/lease.ts';
import { openStore } from '../../server/store/store.ts';
import { insertWorld } from '../../server/store/worlds.ts';
import { clearChanges } from '../../server/world/changes.ts';
import { isVacant } from '../../server/world/fixtures.ts';
import { ritualTerms } from '../../shared/features/ritual/terms.ts';
import { isBurning } from '../../shared/features/wick/light.ts';
import { NEIGHBOURS, offsetsWithin, qOf, rowOf, stepsBetween, tileAtColumn } from '../../shared/hex/tile.ts';
import { Use } from '../../shared/protocol/input.ts';
import { MAX_FIXTURES } from '../../shared/protocol/limits.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { createGenesis } from '../../shared/worldgen/genesis.ts';
import { createLevel } from '../../shared/worldgen/level.ts';
import { Random } from '../../shared/worldgen/random.ts';
import { ZoneGrid } from '../../shared/zones/zone-grid.ts';
import { buildAt } from '../support/rules.ts';
import { startServer, tempFolder, until } from '../support/server.ts';
import { act, content, digAt, newWorld, stage, standAt } from '../support/world.ts';
import { median, millisecondsOf, show, sideBySide } from './report.ts';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

const [SMALL, LARGE] = [10_000, 1_000_000];
/** Inside the tunnels of every size. */
const CROSSING = tileAtColumn(0, 39);

function recordsWith(tiles) {
  const world = newWorld({ players: 8 });
  if (tiles > 0) stage(world, { type: 'tunnels', tiles });
  for (const { id } of world.crew.values())
    stage(
      world,
      { type: 'give', player: id, items: { ember_pick: 1 } },
      { type: 'teleport', player: id, tile: CROSSING },
    );
  if (world.terrain.dug.size < tiles) throw new Error(`only ${world.terrain.dug.size} tiles were dug`);
  return saveWorld(world);
}

function compare(what, unit, [small, large]) {
  show(`${what}, 10,000 tiles dug`, median(small), unit);
  show(`${what}, 1,000,000 tiles dug`, median(large), unit, { atMost: 1.5 * median(small) });
}

async function heapOf(make) {
  const used = async () => {
    for (let pass = 0; pass < 2; pass++) await sleep(50, gc());
    return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  };
  const before = await used();
  const kept = [make(), make(), make()];
  return ((await used()) - before) / kept.length;
}

/** The rock that is left between the tunnels, each tile with an open one to dig it from. */
function* rockFaces() {
  for (let row = 4; row < 92; row += 4)
    for (let column = -99; column < 100; column += 4) yield [tileAtColumn(column, row), tileAtColumn(column, row - 1)];
}

function digNext(world, faces) {
  let [tile, from] = faces.next().value;
  while (world.terrain.isOpen(tile)) [tile, from] = faces.next().value;
  standAt(world, 1, from);
  digAt(world, 1, tile);
}

async function inProcess(saves) {
  const worlds = saves.map((records) => runToEnd(loadWorld(content, records)));
  const ticks = worlds.map((world) => {
    const projection = new Projection(world);
    for (const player of world.crew.values()) projection.addViewer(String(player.id), player);
    const horde = { type: 'stage', staging: { type: 'horde', kind: 'mite', count: 40 } };
    return () =>
      millisecondsOf(() => {
        for (let tick = 0; tick < 1000; tick++) {
          const input = (player) => ({
            move: ((world.tick >> 5) * 7 + player * 8) % 64,
            facing: 0,
            use: Use.none,
            target: 0,
          });
          step(world, [
            horde,
            ...[...world.crew.keys()].map((player) => ({ type: 'input', player, input: input(player) })),
          ]);
          projection.sync();
          clearChanges(world);
        }
      });
  });
  compare('A tick of 8 players and 40 enemies, before encoding', 'µs', await sideBySide(15, ticks));

  // Nearly every dig between these tunnels cuts a piece loose. Until that code is compiled, it takes seven times as long.
  for (let round = 0; round < 4; round++) {
    const [world, faces] = [runToEnd(loadWorld(content, saves[0])), rockFaces()];
    for (let dig = 0; dig < 700; dig++) digNext(world, faces);
  }
  const digs = saves.map((records) => {
    const world = runToEnd(loadWorld(content, records));
    const faces = rockFaces();
    return async () => 20 * (await millisecondsOf(() => Array.from({ length: 50 }, () => digNext(world, faces))));
  });
  compare('A dig and its cut, from first blow to yield', 'µs', await sideBySide(15, digs));
}

async function onDisk(saves) {
  const jobs = [];
  const stores = [];
  for (const records of saves) {
    const data = tempFolder();
    const open = () => openStore({ data, role: 'server' });
    const first = await open();
    const world = runToEnd(loadWorld(content, records));
    await insertWorld(
      first,
      {
        world: { id: 'bench', name: 'Bench', invite: '', tiles_dug: 0 },
        members: [],
        records: records.map(withChecksum),
      },
      'play',
    );
    await first.close();
    const bytes = readdirSync(data).reduce((sum, file) => sum + statSync(join(data, file)).size, 0);
    if (records === saves[1])
      show('The data folder, for each of 1,000,000 dug tiles', bytes / world.terrain.dug.size, 'B', { atMost: 1 });
    const store = await open();
    const lease = await Lease.take(store, 'bench', 'bench');
    const faces = rockFaces();
    stores.push(store);
    jobs.push(() => {
      digNext(world, faces);
      return millisecondsOf(() => lease.save(runToEnd(takeUnsaved(world)), 0));
    });
  }
  compare('Saving one dig, flushed', 'ms', await sideBySide(301, jobs));
  for (const store of stores) await store.close();
}

async function overTheWire() {
  const server = await startServer();
  const joinBytes = [];
  const jobs = [];
  for (const [index, tiles] of [SMALL, LARGE, 100_000].entries()) {
    const world = await server.createWorld();
    await world.stage({ type: 'tunnels', tiles });
    const [, visitor] = [await world.join(), await world.join()];
    await world.stage({ type: 'teleport', player: visitor.view.me.id, tile: tileAtColumn(0, 63) });
    await visitor.leave();
    jobs.push(async () => {
      let [bytes, bot] = [0];
      const onSocket = ({ connection }) =>
        connection.transport.ws.addEventListener('message', ({ data }) => {
          bytes += data.byteLength + 4;
        });
      // A join ends at a tick, so each starts at another point between two.
      await sleep(Math.random() * 50);
      const milliseconds = await millisecondsOf(async () => {
        bot = await Bot.join(server.admin, { world: world.id, key: visitor.key, onSocket });
      });
      joinBytes[index] = [bytes, JSON.stringify(bot.session.admission).length];
      await bot.leave();
      return milliseconds;
    });
  }
  compare('A join to a running world', 'ms', await sideBySide(41, jobs));
  show('State sent at a join, 100,000 tiles dug', joinBytes[2][0], 'B', { atMost: 8000 });
  show('State sent at a join, 1,000,000 tiles dug', joinBytes[1][0], 'B', { atMost: 8000 });
  show("The same with the API's answer, which holds the world's genesis", joinBytes[1][0] + joinBytes[1][1], 'B', {
    atMost: 8000,
  });
}

export async function size() {
  const saves = [SMALL, LARGE].map(recordsWith);
  const [small, large] = [
    await heapOf(() => runToEnd(loadWorld(content, saves[0]))),
    await heapOf(() => runToEnd(loadWorld(content, saves[1]))),
  ];
  show('Memory for each dug tile', (large - small) / (LARGE - SMALL), 'B', { atMost: 4 });
  show(
    'Loading 1,000,000 dug tiles, in slices',
    await millisecondsOf(() => runToEnd(loadWorld(content, saves[1]))),
    'ms',
  );
  await inProcess(saves);
  await onDisk(saves);
  await overTheWire();
}

/** Torches in the tunnels nearest to the crossing: every fourth tile, so that a dig always has many within its light. */
function worldWithTorches(tiles, torches) {
  const world = runToEnd(loadWorld(content, recordsWith(tiles)));
  const sites = [...world.connected.toArray()].filter((tile) => rowOf(tile) % 4 === 3 && qOf(tile) % 4 === 0);
  sites.sort((a, b) => stepsBetween(a, CROSSING) - stepsBetween(b, CROSSING));
  for (const tile of sites) if (world.fixtures.size < torches) placeTorch(world, tile);
  if (world.fixtures.size < torches) throw new Error(`only ${world.fixtures.size} torches were set`);
  clearChanges(world);
  return world;
}

export async function wick() {
  // One place is left for the torch that is measured.
  const worlds = [worldWithTorches(SMALL, 500), worldWithTorches(LARGE, MAX_FIXTURES - 1)];
  const near = offsetsWithin(20).map((offset) => CROSSING + offset);
  const isFaceInAll = (tile) =>
    rowOf(tile) % 4 === 0 &&
    worlds.every((world) => world.terrain.materialAt(tile) && world.connected.has(tile + NEIGHBOURS[4]));
  const faces = near.filter((tile) => isFaceInAll(tile) && qOf(tile) % 2 === 0);
  const spots = near.filter((tile) => worlds.every((world) => world.connected.has(tile) && isVacant(world, tile)));
  const rounds = 15;
  const compareWorlds = async (what, tiles, job) => {
    const each = Math.floor(tiles.length / rounds);
    const jobs = worlds.map((world) => async (round) => {
      const batch = tiles.slice(round * each, (round + 1) * each);
      return (1000 / each) * (await millisecondsOf(() => batch.map((tile) => job(world, tile))));
    });
    const [few, many] = (await sideBySide(rounds, jobs)).map(median);
    show(`${what}, 500 torches and 10,000 tiles dug`, few, 'µs');
    show(`${what}, 50,000 torches and 1,000,000`, many, 'µs', { atMost: 1.5 * few });
  };
  show('Burning torches among the 50,000', [...worlds[1].fixtures.values()].filter(isBurning).length);
  await compareWorlds('A torch set and taken up', spots, (world, tile) => {
    standAt(world, 1, tile);
    if (buildAt(world, 'torch', tile) === undefined) throw new Error('no torch was set');
    act(world, 1, { type: 'remove', tile });
  });
  await compareWorlds('A dig by the wick', faces, (world, tile) => {
    standAt(world, 1, tile + NEIGHBOURS[4]);
    digAt(world, 1, tile);
  });
}

export async function upheavals() {
  const saves = [100_000, LARGE].map(recordsWith);
  for (const upheaval of [{ kind: 'collapse', seed: 1 }, { kind: 'ritual' }]) {
    const jobs = saves.map((records) => () => {
      const world = runToEnd(loadWorld(content, records));
      stage(
        world,
        { type: 'give', items: content.balance.ritual.offering },
        { type: 'teleport', player: 1, tile: world.status.digFront },
      );
      world.upheaval = { ...upheaval, vote: { proposer: 1, bias: 1, ...ritualTerms(world, 1) } };
      return millisecondsOf(() => runToEnd(resolveUpheaval(world)));
    });
    const [small, large] = (await sideBySide(5, jobs)).map(median);
    show(`A ${upheaval.kind} of 100,000 dug tiles`, small, 'ms');
    show(`A ${upheaval.kind} of 1,000,000`, large, 'ms');
    show('  its time for each tile, over that of the smaller', large / small / 10, 'x', { atMost: 1.5 });
  }

  const server = await startServer();
  const [shaken, ...others] = await Promise.all(Array.from({ length: 5 }, () => server.createWorld()));
  await shaken.stage({ type: 'tunnels', tiles: LARGE });
  const [witness] = await Promise.all([shaken, ...others].map((world) => world.join()));
  await sleep(3000);
  const before = await readServer(server.admin);
  await server.api('owner/new-generation', shaken.owner);
  await until(() => witness.view.status.generation === 2);
  const after = await readServer(server.admin);
  show('The pause of a running world of 1,000,000, backup and all', after.atMs - before.atMs, 'ms');
  show("Other rooms' tick p99 meanwhile", serverFiguresOf(useBetween(before, after)).tickMs.p99, 'ms', {
    atMost: 25,
  });
}

export async function zones() {
  const jobs = [20, 200].map((hubs) => {
    const hubsPerBand = Object.fromEntries(
      ['stone', 'slate', 'granite', 'basalt', 'obsidian'].map((band) => [band, hubs / 5]),
    );
    const level = createLevel(
      createGenesis({ ...content, level: { ...content.level, hubsPerBand, spreadColumns: 3 * hubs } }, 1),
    );
    const grid = new ZoneGrid(level);
    const lanterns = new Uint8Array(level.hubs.length).fill(3, 0, hubs / 2);
    const random = new Random(1);
    // Around the hubs, where lookups are hardest: in a cavern, a gallery, or on a border.
    const points = Float64Array.from(
      { length: 400_000 },
      (_, index) =>
        level.hubs[Math.floor((index / 400_000) * level.hubs.length)][index % 2 ? 'y' : 'x'] +
        random.between(-500, 500),
    );
    if (level.hubs.length !== hubs) throw new Error(`the level has ${level.hubs.length} hubs`);
    return async () =>
      5 *
      (await millisecondsOf(() => {
        let lit = 0;
        for (let at = 0; at < points.length; at += 2)
          if (grid.zoneAt(points[at], points[at + 1], lanterns) === 'hub_lit') lit++;
        return lit;
      }));
  });
  const [few, many] = (await sideBySide(31, jobs)).map(median);
  show('A zone lookup, 20 hubs', few, 'ns');
  show('A zone lookup, 200 hubs', many, 'ns', { atMost: 1.25 * few });
}
