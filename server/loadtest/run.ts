import { setTimeout as sleep } from 'node:timers/promises';
import { callApi, type Endpoint } from '../../shared/protocol/api-client.ts';
import { messageOf, PlainError } from '../plain-error.ts';
import { botFiguresOf, figuresOf, type LoadReport } from './figures/figures.ts';
import { bucketPercentiles, readMetrics, readTicks } from './figures/server-figures.ts';
import { type Percentiles, percentiles, sumOf } from './figures/tally.ts';
import type { Plan } from './plan.ts';
import { boundText, msText } from './report/units.ts';
import { loadScenario } from './scenarios/load-scenario.ts';
import type { Scenario } from './scenarios/scenario.ts';
import { MAX_TOOL_LATE_MS } from './verdict/limits.ts';
import type { TestWorld } from './workers/load-worker.ts';
import { Workers } from './workers/workers.ts';

/** Keeps the worlds of one seed apart from those of the next. */
const WORLDS_PER_SEED = 20_000;

export const SERVER_SILENT = 'the server stopped answering';

export interface Watcher {
  signal?: AbortSignal;
  onProgress?(line: string): void;
  /** Reading `/metrics` costs the server a little, which shows in a nearly idle run. */
  sampleSeconds?: number;
  /** Called just before the measured time and just after it. */
  onEdge?(): Promise<void>;
}

const pause = (milliseconds: number, signal?: AbortSignal): Promise<unknown> =>
  sleep(Math.max(0, milliseconds), 0, { signal }).catch(() => {});

async function createWorld(server: Endpoint, plan: Plan, { options }: Scenario, index: number): Promise<TestWorld> {
  const created = await callApi(server, 'admin/create', {
    name: `Load test ${index + 1}`,
    seed: (plan.seed ?? 0) * WORLDS_PER_SEED + index,
    options: { ...options, maxPlayers: plan.perWorld },
    keep: plan.keep,
  }).catch((error) => {
    const hint =
      error.code === 'not-found' ? ' A server takes load tests only when it is started with --admin-token.' : '';
    throw new PlainError(`cannot create a test world: ${messageOf(error)}${hint}`);
  });
  return { index, ...created, players: Math.min(plan.perWorld, plan.players - index * plan.perWorld) };
}

async function warmUp(plan: Plan, workers: Workers, { signal, onProgress }: Watcher): Promise<void> {
  while (workers.areJoining && !signal?.aborted) {
    onProgress?.(`joining: ${workers.total()} of ${plan.players}`);
    await pause(500, signal);
  }
  await pause(plan.warmUp * 1000, signal);
}

/** Until all have been in for `plan.seconds`. */
async function sample(server: Endpoint, plan: Plan, workers: Workers, watcher: Watcher) {
  const { signal, onProgress, sampleSeconds = 1 } = watcher;
  const first = await readMetrics(server);
  const startMs = performance.now();
  const endRun = workers.startCounting();
  const timeline: LoadReport['timeline'] = [];
  const playerSeconds = workers.totals.map(() => 0);
  let [last, lastMs] = [first, startMs];
  for (let second = 0, end = plan.seconds; second < end && !signal?.aborted; ) {
    const endStretch = workers.startCounting();
    const before = workers.totals.map(({ joined }) => joined);
    second = Math.min(end, second + sampleSeconds);
    if (workers.areJoining) end = second + plan.seconds;
    await pause(startMs + second * 1000 - performance.now(), signal);
    const reading = await readMetrics(server);
    if (reading === undefined) {
      workers.errors.push(SERVER_SILENT);
      break;
    }
    const seconds = (reading.atMs - lastMs) / 1000;
    const present = workers.totals.map(({ joined }, index) => (joined + before[index]) / 2);
    for (const [index, players] of present.entries()) playerSeconds[index] += players * seconds;
    const players = present.reduce((sum, each) => sum + each, 0);
    const figures = figuresOf(sumOf(endStretch()), { players, seconds }, last, reading);
    timeline.push({ second, joined: workers.total(), ...figures });
    [last, lastMs] = [reading, reading.atMs];
    const faults = `${workers.total(({ errors }) => errors.length)} errors, ${workers.total(({ desyncs }) => desyncs)} desyncs`;
    onProgress?.(
      `${second}/${end} s: ${workers.total()} players, tick p99 ${boundText(figures.tickMs.p99)}, ack p99 ${msText(figures.inputAckMs.p99)}, ${faults}`,
    );
  }
  const seconds = Math.max(0.001, (lastMs - startMs) / 1000);
  const tallies = endRun();
  const players = playerSeconds.reduce((sum, each) => sum + each, 0) / seconds;
  return {
    seconds: Math.round(seconds * 10) / 10,
    ...figuresOf(sumOf(tallies), { players, seconds }, first, last),
    timeline,
    byWorld: tallies.map((tally, index) => botFiguresOf(tally, { players: playerSeconds[index] / seconds, seconds })),
  };
}

async function measure(server: Endpoint, plan: Plan, ids: string[], workers: Workers, watcher: Watcher) {
  const isRush = plan.arrivalRate !== undefined;
  if (!isRush) await warmUp(plan, workers, watcher);
  // The worlds are asked outside the measured time, so that answering is not counted against the server.
  const before = isRush ? [] : await readTicks(server, ids);
  await watcher.onEdge?.();
  const { byWorld, ...figures } = await sample(server, plan, workers, watcher);
  const after = workers.errors.includes(SERVER_SILENT) ? [] : await readTicks(server, ids);
  await watcher.onEdge?.();
  const tickMsOf = (index: number): Percentiles => bucketPercentiles(before[index] ?? {}, after[index] ?? {});
  return { ...figures, byWorld: byWorld.map((each, index) => ({ tickMs: tickMsOf(index), ...each })) };
}

function reportOf(
  { scenario, players, perWorld, seed = 0, latency, jitter = 0, stall = 0, arrivalRate }: Plan,
  ids: string[],
  workers: Workers,
  { byWorld, timeline, ...figures }: Awaited<ReturnType<typeof measure>>,
): LoadReport {
  const total = sumOf(workers.totals);
  const { joined, audits, desyncs, desyncParts, tilesDug, reconnects, joinBytes } = total;
  const errors = [...workers.errors, ...total.errors];
  return {
    ...{ scenario, players, perWorld, seed, latency, jitter, stall, arrivalRate: arrivalRate ?? null },
    ...{ joined, errors: errors.length, errorMessages: [...new Set(errors)].slice(0, 10) },
    ...{ audits, desyncs, desyncParts, tilesDug, reconnects, joinBytes },
    joinMs: percentiles(total.joinMs),
    reconnectMs: percentiles(total.reconnectMs),
    ...figures,
    toolWasBottleneck: (figures.toolLateMs.p99 ?? 0) > MAX_TOOL_LATE_MS,
    worlds: workers.totals.map(({ joined, errors, desyncs, tilesDug }, index) => ({
      ...{ id: ids[index], index, joined, errors: errors.length, desyncs, tilesDug },
      ...byWorld[index],
    })),
    timeline,
  };
}

/** One run: makes its worlds, fills them with bots, measures, and removes them. It reports even if the server dies. */
export async function runLoad(server: Endpoint, asked: Plan, watcher: Watcher = {}): Promise<LoadReport> {
  const scenario = await loadScenario(asked.scenario);
  const plan = { ...asked, arrivalRate: asked.arrivalRate ?? scenario.arrivalRate };
  const worlds: TestWorld[] = [];
  try {
    while (worlds.length * plan.perWorld < plan.players && !watcher.signal?.aborted)
      worlds.push(await createWorld(server, plan, scenario, worlds.length));
    const ids = worlds.map(({ world }) => world);
    const workers = new Workers(server, plan, worlds);
    return reportOf(
      plan,
      ids,
      workers,
      await measure(server, plan, ids, workers, watcher).finally(() => workers.stop()),
    );
  } finally {
    // What cannot be deleted now expires on the server.
    if (!plan.keep) await Promise.allSettled(worlds.map(({ world }) => callApi(server, 'admin/delete', { world })));
  }
}
