import { setTimeout as sleep } from 'node:timers/promises';
import { playsToWin } from '../../server/bots/brain.ts';
import { beginStand } from '../../server/features/lanterns/stands.ts';
import { readServer, useBetween } from '../../server/loadtest/figures/server-figures.ts';
import { Companions } from '../../server/runner/companions.ts';
import { loadWorld } from '../../server/save/load.ts';
import { saveWorld } from '../../server/save/save.ts';
import { BotCrew } from '../../server/simulator/bot-crew.ts';
import { gameAtDepth } from '../../server/simulator/scenes.ts';
import { ticksIn } from '../../shared/game/time.ts';
import { offsetsWithin, tileAtColumn, tileUnder } from '../../shared/hex/tile.ts';
import { MAX_COMPANIONS } from '../../shared/protocol/limits.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { Random } from '../../shared/worldgen/random.ts';
import { denseWorld } from '../support/largest-world.ts';
import { startServer } from '../support/server.ts';
import { content, newWorld, run, stage } from '../support/world.ts';
import { LARGEST } from './largest.ts';
import { median, show } from './report.ts';
import { PLAN, ROUNDS } from './rooms.ts';

const WORLDS = 6;

/** The server's CPU for each world, in µs a second, with crews that play from the first lantern on. */
async function cpuOfCrew(people, companions) {
  const server = await startServer();
  const bots = [];
  for (let seed = 1; seed <= WORLDS; seed++) {
    const world = await server.createWorld({ seed, difficulty: 'normal', companions });
    const crew = await Promise.all(Array.from({ length: people }, () => world.join()));
    const ids = crew.map(({ view }) => view.me.id);
    await world.stage(...gameAtDepth(content, crew[0].view.terrain.generator.level, seed % 3, ids));
    for (const bot of crew) bot.behaviour = playsToWin(bot.view.me.id);
    bots.push(...crew);
  }
  await sleep(PLAN.warmUp * 1000);
  const before = await readServer(server.admin);
  await sleep(PLAN.seconds * 1000);
  const { cpuSeconds, seconds } = useBetween(before, await readServer(server.admin));
  await Promise.all(bots.map((bot) => bot.leave()));
  await server.stop();
  return (1e6 * cpuSeconds) / seconds / WORLDS;
}

const PING_RANGE = offsetsWithin(30);

/** The milliseconds of CPU of each thought of three companions, beside a bot that plays and pings all round. */
function thoughtsIn(records, scenes) {
  const world = runToEnd(loadWorld(content, records));
  run(world, [
    { type: 'join', player: 1, name: 'Person' },
    { type: 'options', options: { difficulty: 'normal', companions: MAX_COMPANIONS } },
  ]);
  const [source, person, random] = [new Companions(world), new BotCrew([1], playsToWin), new Random(1)];
  const times = [];
  const think = source.think.bind(source);
  source.think = (companion) => {
    const before = process.cpuUsage();
    const commands = think(companion);
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
    return commands;
  };
  function play(...stagings) {
    const commands = stagings.map((staging) => ({ type: 'stage', staging }));
    const { x, y } = world.crew.get(1);
    const tile = tileUnder(x, y) + PING_RANGE[random.between(0, PING_RANGE.length - 1)];
    if (world.tick % ticksIn(15) === 0) commands.push({ type: 'action', player: 1, action: { type: 'ping', tile } });
    person.play(world, commands);
    source.collect(commands, 'running');
    return commands;
  }
  scenes(world, play);
  return times;
}

/** The largest world has little rock left, so most rings are planned in a new one. */
const firstMinutes = (world, play) => run(world, play, ticksIn(5 * 60));

/** A stand and the road after it in each band, and then a horde among machines. */
function fights(world, play) {
  for (let depth = 0; depth < 6; depth++) {
    const stagings = gameAtDepth(content, world.terrain.generator.level, depth, [...world.crew.keys()]);
    stage(world, ...stagings, { type: 'give', items: { coal: 200 } });
    const { hub } = stagings.find(({ type }) => type === 'wick');
    // Machines leave no room for a wick to kindle it by.
    beginStand(world, hub);
    run(world, play, ticksIn(60));
    stage(world, { type: 'hub', hub, lit: true });
    run(world, play, ticksIn(30));
  }
  stage(world, { type: 'teleport', player: 1, tile: tileAtColumn(0, 39) });
  const horde = { type: 'horde', kind: content.enemies[0].id, count: content.balance.spawning.capPerWorld };
  run(world, () => play(horde), ticksIn(30));
}

export async function thoughts() {
  const [fresh, largest] = [newWorld({ players: 0, with: content }), denseWorld(LARGEST)].map(saveWorld);
  // Each round has the same thoughts. The least time of each leaves out compiling and collections.
  const rounds = Array.from({ length: 3 }, () => [...thoughtsIn(fresh, firstMinutes), ...thoughtsIn(largest, fights)]);
  const times = rounds[0].map((_, at) => Math.min(...rounds.map((round) => round[at])));
  show(
    `A companion's mean thought, in a new and the largest world, of ${times.length}`,
    (1000 * times.reduce((a, b) => a + b)) / times.length,
    'µs',
  );
  show(
    '  its longest',
    times.reduce((a, b) => Math.max(a, b)),
    'ms',
    { atMost: 2 },
  );
}

export async function companions() {
  const rounds = [];
  // These loads are light, and a difference between them is small, so all three run at once on the same machine.
  for (let round = 0; round < ROUNDS; round++) {
    const crews = [cpuOfCrew(1, 0), cpuOfCrew(1, MAX_COMPANIONS), cpuOfCrew(1 + MAX_COMPANIONS, 0)];
    rounds.push(await Promise.all(crews));
  }
  const [companion, player] = [1, 2].map((crew) =>
    rounds.map((cpu) => Math.round((cpu[crew] - cpu[0]) / MAX_COMPANIONS)),
  );
  show('CPU of a world with one player', median(rounds.map(([alone]) => alone)), 'µs/s');
  show(`  for each further player (${player.join(', ')})`, median(player), 'µs/s');
  show(`  for each companion (${companion.join(', ')})`, median(companion), 'µs/s', { atMost: median(player) });
}
