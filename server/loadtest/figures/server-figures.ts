import { setTimeout as sleep } from 'node:timers/promises';
import { callApi, type Endpoint } from '../../../shared/protocol/api-client.ts';
import type { ServerReading } from '../../../shared/protocol/readings.ts';
import { addCounts, addTo, type Histogram, type Percentiles, percentiles } from './histogram.ts';

const READ_TIMEOUT_MS = 5000;
/** A proxy may first pass a request to a process that has died. */
const READ_ATTEMPTS = 3;

/** What all of a server's processes did between two readings. */
export interface ServerUse {
  seconds: number;
  cpuSeconds: number;
  /** Summed over all the server's players, including those that are not this test's. */
  playerSeconds: number;
  ticks: Histogram;
  loopDelays: Histogram;
  /** At the second reading. */
  rssBytes: number;
  processes: string[];
  /** A process did not answer, or appears in only one of the two readings. */
  isPartial: boolean;
}

/** Each is null where the server could not be read. */
export interface ServerFigures {
  serverCpuMicrosPerPlayerSecond: number | null;
  /** As a percentage of one core. */
  serverCpuPercent: number | null;
  serverRssBytes: number | null;
  /** The mean number of players. */
  serverPlayers: number | null;
  tickMs: Percentiles;
  eventLoopDelayMs: Percentiles;
}

/** Undefined if the server does not answer. */
export function readServer(server: Endpoint): Promise<ServerReading | undefined> {
  const attempt = (left: number): Promise<ServerReading | undefined> =>
    callApi(server, 'admin/processes', {}).catch(() => (left > 1 ? attempt(left - 1) : undefined));
  return Promise.race([attempt(READ_ATTEMPTS), sleep(READ_TIMEOUT_MS, undefined, { ref: false })]);
}

/** The counts added between two readings. Bucket bounds are a fifth apart, so they are rounded up to two digits. */
export function bucketGrowth(from: Histogram, to: Histogram): Histogram {
  const grown: Histogram = {};
  for (const [bound, times] of Object.entries(to)) {
    const unit = 10 ** (Math.floor(Math.log10(Number(bound))) - 1);
    const rounded = Math.ceil(Number((Number(bound) / unit).toPrecision(6))) * unit;
    addTo(grown, Number(rounded.toPrecision(2)), Math.max(0, times - (from[bound] ?? 0)));
  }
  return grown;
}

export function noUse(): ServerUse {
  const counts = { seconds: 0, cpuSeconds: 0, playerSeconds: 0, rssBytes: 0 };
  return { ...counts, ticks: {}, loopDelays: {}, processes: [], isPartial: false };
}

/** Each process is compared with its own earlier reading, on its own clock. */
export function useBetween(from: ServerReading, to: ServerReading): ServerUse {
  const use = noUse();
  for (const now of to.processes) {
    use.rssBytes += now.rssBytes;
    const before = from.processes.find(({ id }) => id === now.id);
    if (before === undefined) continue;
    const seconds = now.uptimeSeconds - before.uptimeSeconds;
    use.processes.push(now.id);
    use.seconds = Math.max(use.seconds, seconds);
    use.cpuSeconds += now.cpuSeconds - before.cpuSeconds;
    use.playerSeconds += (seconds * (before.players + now.players)) / 2;
    addCounts(use.ticks, bucketGrowth(before.tickCounts, now.tickCounts));
    addCounts(use.loopDelays, bucketGrowth(before.loopDelayCounts, now.loopDelayCounts));
  }
  use.isPartial = [from, to].some(({ processes, silent }) => processes.length + silent > use.processes.length);
  return use;
}

/** Adds the next interval's use to `sum`. */
export function addUse(sum: ServerUse, next: ServerUse): void {
  for (const name of ['seconds', 'cpuSeconds', 'playerSeconds'] as const) sum[name] += next[name];
  for (const name of ['ticks', 'loopDelays'] as const) addCounts(sum[name], next[name]);
  sum.rssBytes = next.rssBytes;
  sum.processes = [...new Set([...sum.processes, ...next.processes])];
  sum.isPartial ||= next.isPartial;
}

export function serverFiguresOf(use: ServerUse): ServerFigures {
  const { seconds, cpuSeconds, playerSeconds } = use;
  const ifRead = (value: number): number | null => (seconds > 0 ? value : null);
  return {
    serverCpuMicrosPerPlayerSecond: playerSeconds > 0 ? Math.round((1e6 * cpuSeconds) / playerSeconds) : null,
    serverCpuPercent: ifRead(Math.round((1000 * cpuSeconds) / seconds) / 10),
    serverRssBytes: ifRead(use.rssBytes),
    serverPlayers: ifRead(Math.round((10 * playerSeconds) / seconds) / 10),
    tickMs: percentiles(use.ticks),
    eventLoopDelayMs: percentiles(use.loopDelays),
  };
}

/** Each world's tick times so far, empty if it does not answer. A few are asked at a time, so as to delay no tick. */
export async function readTicks(server: Endpoint, worlds: string[]): Promise<Histogram[]> {
  const ticksOf = (world: string): Promise<Histogram> =>
    callApi(server, 'admin/ticks', { world }).then(
      ({ counts }) => counts,
      () => ({}),
    );
  const ticks: Histogram[] = [];
  while (ticks.length < worlds.length)
    ticks.push(...(await Promise.all(worlds.slice(ticks.length, ticks.length + 4).map(ticksOf))));
  return ticks;
}
