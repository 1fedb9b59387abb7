// The measured part of a load test: it samples the bots and the server while the bots play.

import type { Endpoint } from '../../shared/protocol/api-client.ts';
import { botFiguresOf, type TimelinePoint } from './figures/figures.ts';
import { type Histogram, percentiles, sum, totalOf } from './figures/histogram.ts';
import {
  addUse,
  bucketGrowth,
  noUse,
  readServer,
  readTicks,
  type ServerUse,
  serverFiguresOf,
  useBetween,
} from './figures/server-figures.ts';
import { sumOf, type Tally } from './figures/tally.ts';
import { pause } from './pause.ts';
import type { Plan } from './plan.ts';
import { boundText, msText } from './report/units.ts';
import type { Workers } from './workers/workers.ts';

export const SERVER_SILENT = 'the server stopped answering';

const POLL_MS = 50;
/** A log gets at most this many progress lines from a run. The next constant is the least time between two. */
const MAX_LOGGED_LINES = 10;
const MIN_SECONDS_PER_LINE = 10;

export interface Watcher {
  signal?: AbortSignal;
  /** A terminal shows each line in place of the last. A log gets only those that are `isForLog`. */
  onProgress?(line: string, isForLog: boolean): void;
  /** Each reading costs the server a little, which shows in a nearly idle run. */
  sampleSeconds?: number;
  /** Called just before the measured time and just after it. */
  onEdge?(): Promise<void>;
}

/** What was counted in the measured time. Each list is by the worlds' index. */
export interface Measurement {
  from: Date;
  seconds: number;
  tallies: Tally[];
  playerSeconds: number[];
  ticks: Histogram[];
  serverUse: ServerUse;
  timeline: TimelinePoint[];
}

/** Whether to end the run early, because the scene is not the intended one or no bot got in. */
function isPointless(plan: Plan, workers: Workers): boolean {
  if (workers.total(({ failedStagings }) => failedStagings) > 0) return true;
  return plan.stages === undefined && !workers.isAny('joining') && workers.total(({ joined }) => joined) === 0;
}

async function warmUp(plan: Plan, workers: Workers, { signal, onProgress }: Watcher): Promise<void> {
  while (workers.isAny('joining') && !isPointless(plan, workers) && (await pause(POLL_MS, signal)))
    onProgress?.(`joining: ${workers.total(({ joined }) => joined)} of ${plan.players}`, false);
  if (!isPointless(plan, workers)) await pause(plan.warmUp * 1000, signal);
}

function progressOf({ second, present, tickMs, inputAckMs }: TimelinePoint, end: number, workers: Workers): string {
  return [
    `${second}/${end} s: ${present} players`,
    ...(tickMs.p99 === null ? [] : [`tick p99 ${boundText(tickMs.p99)}`]),
    `ack p99 ${msText(inputAckMs.p99)}`,
    `${workers.total(({ errors }) => totalOf(errors))} errors`,
    `${workers.total(({ desyncs }) => desyncs)} desyncs`,
  ].join(', ');
}

/**
 * Samples until all bots have been in for `plan.seconds`, or the stages are over. Without `admin`, the server is not
 * read.
 */
async function sample(admin: Endpoint | undefined, plan: Plan, workers: Workers, watcher: Watcher) {
  const { signal, onProgress, sampleSeconds = 1 } = watcher;
  let lastReading = admin && (await readServer(admin));
  const [from, startMs, serverUse, endRun] = [new Date(), performance.now(), noUse(), workers.startCounting()];
  const timeline: TimelinePoint[] = [];
  const playerSeconds = workers.totals.map(() => 0);
  let [lastMs, lastLogged] = [startMs, 0];
  for (let second = 0, end = plan.seconds; second < end && !signal?.aborted && !isPointless(plan, workers); ) {
    const endStretch = workers.startCounting();
    const presentBefore = workers.totals.map(({ present }) => present);
    second = Math.min(end, second + sampleSeconds);
    if (plan.arrivalRate !== undefined && workers.isAny('joining')) end = second + plan.seconds;
    await pause(startMs + second * 1000 - performance.now(), signal);
    const reading = admin && (await readServer(admin));
    if (admin !== undefined && reading === undefined) {
      workers.errors.push(SERVER_SILENT);
      break;
    }
    const nowMs = performance.now();
    const played = workers.totals.map(
      ({ present }, at) => (((present + presentBefore[at]) / 2) * (nowMs - lastMs)) / 1000,
    );
    for (const [at, seconds] of played.entries()) playerSeconds[at] += seconds;
    const use = lastReading && reading ? useBetween(lastReading, reading) : noUse();
    addUse(serverUse, use);
    const tally = sumOf(endStretch());
    const point: TimelinePoint = {
      second,
      joined: workers.total(({ joined }) => joined),
      present: workers.total(({ present }) => present),
      ...botFiguresOf(tally, sum(played)),
      ...serverFiguresOf(use),
      toolLateMs: percentiles(tally.toolLateMs),
    };
    timeline.push(point);
    [lastReading, lastMs] = [reading, nowMs];
    const plannedSeconds = plan.seconds + plan.players / (plan.arrivalRate ?? Infinity);
    const isForLog = second - lastLogged >= Math.max(MIN_SECONDS_PER_LINE, plannedSeconds / MAX_LOGGED_LINES);
    if (isForLog) lastLogged = second;
    onProgress?.(progressOf(point, end, workers), isForLog);
  }
  return { from, seconds: (lastMs - startMs) / 1000, tallies: endRun(), playerSeconds, serverUse, timeline };
}

/** Starts the bots, lets them warm up, and measures. */
export async function measure(
  admin: Endpoint | undefined,
  plan: Plan,
  worlds: string[],
  workers: Workers,
  watcher: Watcher,
): Promise<Measurement> {
  while (workers.isAny('loading') && (await pause(POLL_MS, watcher.signal)));
  if (!watcher.signal?.aborted) workers.start();
  const measuresArrivals = plan.arrivalRate !== undefined || plan.stages !== undefined;
  if (!measuresArrivals) await warmUp(plan, workers, watcher);
  // The worlds are asked outside the measured time, so that answering is not counted against the server.
  const before = admin && !measuresArrivals ? await readTicks(admin, worlds) : [];
  await watcher.onEdge?.();
  const sampled = await sample(admin, plan, workers, watcher);
  const after = admin && !workers.errors.includes(SERVER_SILENT) ? await readTicks(admin, worlds) : [];
  await watcher.onEdge?.();
  return { ...sampled, ticks: worlds.map((_, at) => bucketGrowth(before[at] ?? {}, after[at] ?? {})) };
}
