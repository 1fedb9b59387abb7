import type { Histogram } from 'prom-client';
import { OVERFLOW_MS, type ProcessReading, type ServerReading } from '../../../shared/protocol/readings.ts';
import type { Metrics } from '../../metrics.ts';
import type { Cluster } from '../../room/matchmaker.ts';

const ANSWER_TIMEOUT_MS = 2000;
const PROCESS_ID = crypto.randomUUID().slice(0, 8);

/** A message between a cluster's processes. One without a `reading` is a request for readings. */
interface Message {
  question: string;
  reading?: ProcessReading;
}

export type ReadProcesses = () => Promise<ServerReading>;

async function countsOf(histogram: Histogram): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  let below = 0;
  for (const { labels, value } of (await histogram.get()).values) {
    if (labels.le === undefined) continue;
    const boundMs = labels.le === '+Inf' ? OVERFLOW_MS : Number((1000 * Number(labels.le)).toPrecision(3));
    if (value > below) counts[boundMs] = value - below;
    below = value;
  }
  return counts;
}

/** The part of `/metrics` that a load test needs, which is cheap enough to read each second. */
export async function readProcess({ registry, tickSeconds, loopDelaySeconds }: Metrics): Promise<ProcessReading> {
  const { user, system } = process.cpuUsage();
  return {
    id: PROCESS_ID,
    uptimeSeconds: process.uptime(),
    cpuSeconds: (user + system) / 1e6,
    rssBytes: process.memoryUsage.rss(),
    players: (await registry.getSingleMetric('deepwick_players')?.get())?.values[0].value ?? 0,
    tickCounts: await countsOf(tickSeconds),
    loopDelayCounts: await countsOf(loopDelaySeconds),
  };
}

/** Lets any process of a cluster give the readings of all, since a proxy chooses which one a request reaches. */
export function shareReadings(cluster: Pick<Cluster, 'join'>, readOwn: () => Promise<ProcessReading>): ReadProcesses {
  const listeners = new Map<string, (reading: ProcessReading) => void>();
  const topic = cluster.join<Message>('readings', ({ question, reading }) => {
    if (reading !== undefined) return listeners.get(question)?.(reading);
    readOwn()
      .then((own) => topic.tellOthers({ question, reading: own }))
      .catch(() => {});
  });
  return async () => {
    const question = crypto.randomUUID();
    const processes = [await readOwn()];
    let expected = Infinity;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ANSWER_TIMEOUT_MS);
      const endIfComplete = (): void => {
        if (processes.length < expected) return;
        clearTimeout(timer);
        resolve();
      };
      listeners.set(question, (reading) => {
        processes.push(reading);
        endIfComplete();
      });
      topic.tellOthers({ question }).then(
        (others) => {
          expected = 1 + others;
          endIfComplete();
        },
        () => {},
      );
    });
    listeners.delete(question);
    // With Redis out of reach, there is no telling how many others there are.
    return { processes, silent: expected === Infinity ? 1 : Math.max(0, expected - processes.length) };
  };
}
