import { setTimeout as sleep } from 'node:timers/promises';
import { startOwnServer } from '../../server/loadtest/own-server.ts';
import { runLoad } from '../../server/loadtest/run.ts';
import { onCleanup } from '../support/server.ts';
import { runBaseline } from './baselines.ts';
import { readMetrics } from './metrics.ts';
import { median, show, sideBySide } from './report.ts';

const SECONDS = Number(process.env.BENCH_SECONDS ?? 20);
export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
/** The same for every server: long enough for the JIT compiler to finish. */
const WARM_UP_SECONDS = Number(process.env.BENCH_WARM_UP_SECONDS ?? 30);
const HALF_TICK_MS = 25;

export const PLAN = {
  scenario: 'mixed',
  players: 64,
  perWorld: 8,
  seconds: SECONDS,
  warmUp: WARM_UP_SECONDS,
  latency: 0,
  enemies: 40,
  dug: 0,
  keep: false,
};

async function run(plan) {
  const server = await startOwnServer();
  return runLoad(server, { ...PLAN, ...plan }, { sampleSeconds: SECONDS }).finally(() => server.stop());
}

const cpu = (results) => median(results.map((result) => result.serverCpuMicrosPerPlayerSecond));
const bytes = (results) => median(results.map((result) => result.downBytesPerPlayerSecond));
const tickP99 = (results) => median(results.map((result) => result.tickMs.p99));
const faults = (results) =>
  results.reduce((sum, { errors, desyncs, players, joined }) => sum + errors + desyncs + players - joined, 0);

async function settledHeap(server) {
  await readMetrics(server, '?collect');
  await sleep(300);
  return readMetrics(server, '?collect');
}

/** The most CPU that each scenario may take, over the floor's. */
const OVER_THE_FLOOR = { mixed: 1.2, dig: 1.2 };
const MOST_BYTES = { mixed: 1000 };

function showCpu(name, results) {
  const rounds = results.map((result) => Math.round(result.serverCpuMicrosPerPlayerSecond));
  show(`CPU per player, ${name} (${rounds.join(', ')})`, cpu(results), 'µs/s');
}

async function againstTheFloor(players) {
  const scenarios = Object.keys(OVER_THE_FLOOR);
  const [floor, ...games] = await sideBySide(ROUNDS, [
    () => runBaseline('floor', players, SECONDS, WARM_UP_SECONDS),
    ...scenarios.map((scenario) => () => run({ scenario, players })),
  ]);
  showCpu('floor', floor);
  for (const [index, name] of scenarios.entries()) {
    const results = games[index];
    showCpu(name, results);
    show('  over the floor', cpu(results) / cpu(floor), 'x', { atMost: OVER_THE_FLOOR[name] });
    show('  bytes down per player', bytes(results), 'B/s', { atMost: MOST_BYTES[name] });
    show('  tick p99', tickP99(results), 'ms', { atMost: HALF_TICK_MS });
    show('  enemies in view', median(results.map((result) => result.meanEnemiesInView)));
    show('  memory of the process', median(results.map((result) => result.serverRssBytes)) / 1e6, 'MB');
  }
  show('Errors and desyncs', faults(games.flat()), '', { atMost: 0 });
}

export const rooms = () => againstTheFloor(64);
export const crowds = () => againstTheFloor(256);

export async function plain() {
  const [room, fight] = await sideBySide(ROUNDS, [
    () => runBaseline('plain', PLAN.players, SECONDS, WARM_UP_SECONDS),
    () => run({ scenario: 'fight' }),
  ]);
  showCpu('plain room', room);
  showCpu('fight', fight);
  show('CPU of fight over the plain room', cpu(fight) / cpu(room), 'x', { atMost: 0.5 });
  show('Bytes down per player, plain room', bytes(room), 'B/s');
  show('Bytes down per player, fight', bytes(fight), 'B/s', { atMost: bytes(room) / 20 });
}

export async function crew() {
  // As `npm start`, the image and the systemd unit run it.
  const server = await startOwnServer({ execArgv: ['--max-semi-space-size=4'] });
  onCleanup(() => server.stop());
  const { timeline } = await runLoad(server, { ...PLAN, players: 8 });
  show('Memory of the process with one crew', Math.max(...timeline.map((point) => point.serverRssBytes)) / 1e6, 'MB', {
    atMost: 100,
  });
  await sleep(30_000);
  const before = await readMetrics(server);
  await sleep(20_000);
  const after = await readMetrics(server);
  show('With no players: game timers', after.get('deepwick_game_timers'), '', { atMost: 0 });
  show(
    'With no players: share of a core',
    (100 * (after.get('process_cpu_seconds_total') - before.get('process_cpu_seconds_total'))) / 20,
    '%',
    {
      atMost: 0.5,
    },
  );
}

export async function scale() {
  const [few, many, crowd] = await sideBySide(ROUNDS, [
    () => run({ players: 32 }),
    () => run({ players: 320 }),
    () => run({ scenario: 'fight', perWorld: 64, enemies: 300 }),
  ]);
  show('CPU per player, 32 players', cpu(few), 'µs/s');
  show('CPU per player, 320 players', cpu(many), 'µs/s', { atMost: cpu(few) });
  show('Tick p99, 320 players', tickP99(many), 'ms', { atMost: HALF_TICK_MS });
  show('Input acknowledged p99, 320 players', median(many.map((result) => result.inputAckMs.p99)), 'ms');
  show('Memory of the process, 320 players', median(many.map((result) => result.serverRssBytes)) / 1e6, 'MB');
  show('Tick p99, 64 players and 300 enemies in one world', tickP99(crowd), 'ms', { atMost: HALF_TICK_MS });
  show('Enemies in view there', median(crowd.map((result) => result.meanEnemiesInView)));
  show('Errors and desyncs', faults([...few, ...many, ...crowd]), '', { atMost: 0 });

  const server = await startOwnServer({ execArgv: ['--expose-gc'] });
  onCleanup(() => server.stop());
  const empty = await settledHeap(server);
  let loaded;
  const onEdge = async () => {
    loaded = await settledHeap(server);
  };
  await runLoad(server, { ...PLAN, players: 160, seconds: 5 }, { onEdge });
  show(
    'Heap and buffers for each running world of 8',
    (loaded.get('nodejs_heap_used_bytes') - empty.get('nodejs_heap_used_bytes')) / 20e6,
    'MB',
    { atMost: 5 },
  );
}

export async function churn() {
  const server = await startOwnServer();
  onCleanup(() => server.stop());
  const runAndRest = async (seconds) => {
    const report = await runLoad(server, { ...PLAN, scenario: 'churn', seconds, warmUp: 0 });
    // Until idle connections have closed and unused seats have run out.
    await sleep(20_000);
    return [await readMetrics(server), report];
  };
  // The first run starts whatever the server starts only when it is needed.
  const [before] = await runAndRest(20);
  const [after, report] = await runAndRest(Number(process.env.BENCH_CHURN_SECONDS ?? 240));
  show('Reconnections', report.reconnects);
  show('Errors and desyncs', faults([report]), '', { atMost: 0 });
  for (const name of ['nodejs_listeners', 'nodejs_timers', 'deepwick_rooms'])
    show(`${name} after`, after.get(name), '', { atMost: before.get(name) });
}
