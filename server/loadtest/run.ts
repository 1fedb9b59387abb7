import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { TICK_MS } from '../../shared/game/time.ts';
import { callApi, type Endpoint } from '../../shared/protocol/api-client.ts';
import { builtPath } from '../paths.ts';
import { messageOf, PlainError } from '../plain-error.ts';
import type { Assignment, WorkerReport } from './load-worker.ts';
import type { Limits, Plan } from './plan.ts';
import { SCENARIOS } from './scenarios.ts';
import { growth, latencyBetween, type Reading, readMetrics } from './server-figures.ts';
import { addTally, emptyTally, type Percentiles, percentiles, type Tally } from './tally.ts';

const PLAYERS_PER_WORKER = 160;
const WIND_DOWN_MS = 10_000;

/** The figures of a stretch of a run. */
export interface Figures {
  meanEnemiesInView: number;
  downBytesPerPlayerSecond: number;
  serverCpuMicrosPerPlayerSecond: number;
  serverRssBytes: number;
  inputAckMs: Percentiles;
  tickMs: Percentiles;
  eventLoopDelayMs: Percentiles;
  /** How late the bots' own timers ran. */
  toolLateMs: Percentiles;
}

export interface LoadReport extends Figures, Pick<Plan, 'scenario' | 'players' | 'perWorld' | 'latency'> {
  seconds: number;
  joined: number;
  errors: number;
  errorMessages: string[];
  audits: number;
  desyncs: number;
  tilesDug: number;
  reconnects: number;
  /** The most that one socket received up to the end of its first full view. */
  joinBytes: number;
  /** The bots could not keep their schedule, so the latencies blame the server for too much. */
  toolWasBottleneck: boolean;
  /** Those that were kept. */
  worlds: string[];
  timeline: (Figures & { second: number })[];
}

export interface Watcher {
  signal?: AbortSignal;
  onProgress?(line: string): void;
  /** Reading `/metrics` costs the server a little, which shows in a nearly idle run. */
  sampleSeconds?: number;
  /** Called just before the measured time and just after it. */
  onEdge?(): Promise<void>;
}

function figuresOf(tally: Tally, players: number, seconds: number, from?: Reading, to = from): Figures {
  const none = { p50: 0, p99: 0 };
  const cpuShare =
    from && to && to !== from ? growth(from, to, 'process_cpu_seconds_total') / ((to.atMs - from.atMs) / 1000) : 0;
  return {
    meanEnemiesInView: Math.round((10 * tally.enemiesSeen) / Math.max(1, tally.botTicks)) / 10,
    downBytesPerPlayerSecond: Math.round(tally.downBytes / Math.max(1, players) / Math.max(seconds, 0.001)),
    serverCpuMicrosPerPlayerSecond: Math.round((cpuShare * 1e6) / Math.max(1, players)),
    serverRssBytes: to?.values.get('process_resident_memory_bytes') ?? 0,
    inputAckMs: percentiles(Object.entries(tally.ackMs)),
    tickMs: from && to ? latencyBetween(from, to, 'deepwick_tick_seconds') : none,
    eventLoopDelayMs: from && to ? latencyBetween(from, to, 'deepwick_event_loop_delay_seconds') : none,
    toolLateMs: percentiles(Object.entries(tally.lateMs)),
  };
}

export function missedLimits({ tickMs, inputAckMs, latency }: LoadReport, limits: Limits): string[] {
  const ackLimit = limits.inputAckMs + latency;
  return [
    ...(tickMs.p99 > limits.tickMs ? [`tick p99 ${tickMs.p99} ms is over ${limits.tickMs} ms`] : []),
    ...(inputAckMs.p99 > ackLimit ? [`input acknowledgement p99 ${inputAckMs.p99} ms is over ${ackLimit} ms`] : []),
  ];
}

/** The bots' processes, and the sums of what they report. */
class Workers {
  readonly total = emptyTally();
  private readonly windows = new Set<Tally>();
  private readonly members;

  constructor(server: Endpoint, plan: Plan, worlds: Assignment['worlds']) {
    const count = Math.min(Math.ceil(plan.players / PLAYERS_PER_WORKER), availableParallelism(), worlds.length);
    this.members = Array.from({ length: count }, (_, index) => {
      const child = fork(builtPath('load-worker.js'), { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
      const member = { child, phase: 'joining' as WorkerReport['phase'], exited: once(child, 'close') };
      child.on('message', ({ tally, phase }: WorkerReport) => {
        const joinBytes = Math.max(this.total.joinBytes, tally.joinBytes);
        for (const sum of [this.total, ...this.windows]) addTally(sum, tally);
        this.total.joinBytes = joinBytes;
        member.phase = phase;
      });
      child.on('close', () => {
        if (member.phase !== 'done') this.total.errors.push('a process of bots did not finish');
        member.phase = 'done';
      });
      child.send({
        server,
        plan,
        worlds: worlds.filter((world) => world.index % count === index),
      } satisfies Assignment);
      return member;
    });
  }

  get areJoining(): boolean {
    return this.members.some(({ phase }) => phase === 'joining');
  }

  /** Gives the function that ends the counting and returns its sum. */
  startCounting(): () => Tally {
    const sum = emptyTally();
    this.windows.add(sum);
    return () => {
      this.windows.delete(sum);
      return sum;
    };
  }

  async stop(): Promise<void> {
    for (const { child } of this.members) if (child.connected) child.send('stop', () => {});
    const timer = setTimeout(() => this.members.map(({ child }) => child.kill('SIGKILL')), WIND_DOWN_MS);
    await Promise.all(this.members.map(({ exited }) => exited));
    clearTimeout(timer);
  }
}

async function createWorlds(
  server: Endpoint,
  plan: Plan,
  worlds: Assignment['worlds'],
  signal?: AbortSignal,
): Promise<void> {
  for (let index = 0; index * plan.perWorld < plan.players && !signal?.aborted; index++) {
    const options = { ...SCENARIOS[plan.scenario].options, maxPlayers: plan.perWorld };
    const created = await callApi(server, 'admin/create', {
      name: `Load test ${index + 1}`,
      seed: index,
      options,
      keep: plan.keep,
    }).catch((error) => {
      const hint =
        error.code === 'not-found' ? ' A server takes load tests only when it is started with --admin-token.' : '';
      throw new PlainError(`cannot create a test world: ${messageOf(error)}${hint}`);
    });
    worlds.push({ index, ...created, players: Math.min(plan.perWorld, plan.players - index * plan.perWorld) });
  }
}

async function measure(
  server: Endpoint,
  plan: Plan,
  workers: Workers,
  { signal, onProgress, sampleSeconds = 1, onEdge }: Watcher,
) {
  const pause = (milliseconds: number): Promise<unknown> =>
    sleep(Math.max(0, milliseconds), 0, { signal }).catch(() => {});
  while (workers.areJoining && !signal?.aborted) {
    onProgress?.(`joining: ${workers.total.joined} of ${plan.players}`);
    await pause(500);
  }
  await pause(plan.warmUp * 1000);
  await onEdge?.();
  const first = await readMetrics(server);
  const startMs = performance.now();
  const endRun = workers.startCounting();
  const timeline: LoadReport['timeline'] = [];
  let last = first;
  for (let second = 0; second < plan.seconds && !signal?.aborted; ) {
    const endStretch = workers.startCounting();
    const span = Math.min(sampleSeconds, plan.seconds - second);
    second += span;
    await pause(startMs + second * 1000 - performance.now());
    const reading = await readMetrics(server);
    if (reading === undefined) {
      workers.total.errors.push('the server stopped answering');
      break;
    }
    const figures = figuresOf(endStretch(), workers.total.joined, span, last, reading);
    timeline.push({ second, ...figures });
    last = reading;
    const { joined, errors, desyncs } = workers.total;
    onProgress?.(
      `${second}/${plan.seconds} s: ${joined} players, tick p99 ${figures.tickMs.p99} ms, ack p99 ${figures.inputAckMs.p99} ms, ${errors.length} errors, ${desyncs} desyncs`,
    );
  }
  const seconds = (performance.now() - startMs) / 1000;
  const figures = figuresOf(endRun(), workers.total.joined, seconds, first, last);
  await onEdge?.();
  return { seconds: Math.round(seconds * 10) / 10, ...figures, timeline };
}

/** One run: makes its worlds, fills them with bots, measures, and removes them. It reports even if the server dies. */
export async function runLoad(server: Endpoint, plan: Plan, watcher: Watcher = {}): Promise<LoadReport> {
  const worlds: Assignment['worlds'] = [];
  try {
    await createWorlds(server, plan, worlds, watcher.signal);
    const workers = new Workers(server, plan, worlds);
    const { timeline, ...figures } = await measure(server, plan, workers, watcher).finally(() => workers.stop());
    const { joined, errors, audits, desyncs, tilesDug, reconnects, joinBytes } = workers.total;
    const { scenario, players, perWorld, latency } = plan;
    return {
      ...{
        scenario,
        players,
        perWorld,
        latency,
        joined,
        errors: errors.length,
        errorMessages: [...new Set(errors)].slice(0, 10),
      },
      ...{ audits, desyncs, tilesDug, reconnects, joinBytes, ...figures },
      toolWasBottleneck: figures.toolLateMs.p99 > TICK_MS / 2,
      worlds: plan.keep ? worlds.map(({ world }) => world) : [],
      timeline,
    };
  } finally {
    // What cannot be deleted now expires on the server.
    if (!plan.keep) await Promise.allSettled(worlds.map(({ world }) => callApi(server, 'admin/delete', { world })));
  }
}
