import { callApi, type Endpoint } from '../../../shared/protocol/api-client.ts';
import { addTo, type Percentiles, percentiles, type Spread } from './tally.ts';

/** One reading of `/metrics`: each series, with its labels, and its value. */
export interface Reading {
  atMs: number;
  values: Map<string, number>;
}

/** Undefined if the server does not answer. */
export async function readMetrics({ url, adminToken }: Endpoint, query = ''): Promise<Reading | undefined> {
  try {
    const response = await fetch(`${url.replace(/\/$/, '')}/metrics${query}`, {
      headers: { authorization: `Bearer ${adminToken}` },
      signal: AbortSignal.timeout(5000),
    });
    const series = [...(await response.text()).matchAll(/^([a-z]\S*) (\S+)$/gm)];
    return response.ok
      ? { atMs: performance.now(), values: new Map(series.map(([, name, value]) => [name, Number(value)])) }
      : undefined;
  } catch {
    return undefined;
  }
}

export function growth(from: Reading, to: Reading, name: string): number {
  return (to.values.get(name) ?? 0) - (from.values.get(name) ?? 0);
}

/** The server's last bucket has no upper bound, and goes by this one. */
export const OVERFLOW_MS = 10_000;

/** Each is its bucket's upper bound, rounded up to two digits: the buckets are a fifth apart, so a third would be noise. */
export function bucketPercentiles(from: Spread, to: Spread): Percentiles {
  const grown: Spread = {};
  for (const [bound, times] of Object.entries(to)) {
    const unit = 10 ** (Math.floor(Math.log10(Number(bound))) - 1);
    const rounded = Math.ceil(Number((Number(bound) / unit).toPrecision(6))) * unit;
    addTo(grown, Number(rounded.toPrecision(2)), times - (from[bound] ?? 0));
  }
  return percentiles(grown);
}

function bucketsOf({ values }: Reading, histogram: string): Spread {
  const buckets: Spread = {};
  let below = 0;
  for (const [name, upTo] of values) {
    const bound = name.startsWith(`${histogram}_bucket`) ? name.match(/le="([^"]+)"/)?.[1] : undefined;
    if (bound === undefined) continue;
    buckets[bound === '+Inf' ? OVERFLOW_MS : Number(bound) * 1000] = upTo - below;
    below = upTo;
  }
  return buckets;
}

/** In milliseconds. */
export function latencyBetween(from: Reading, to: Reading, histogram: string): Percentiles {
  return bucketPercentiles(bucketsOf(from, histogram), bucketsOf(to, histogram));
}

/** Each world's ticks so far, and none for one that does not answer. A few at a time, so as to hold up no tick. */
export async function readTicks(server: Endpoint, worlds: string[]): Promise<Spread[]> {
  const ticksOf = (world: string): Promise<Spread> =>
    callApi(server, 'admin/ticks', { world }).then(
      ({ counts }) => counts,
      () => ({}),
    );
  const ticks: Spread[] = [];
  while (ticks.length < worlds.length)
    ticks.push(...(await Promise.all(worlds.slice(ticks.length, ticks.length + 4).map(ticksOf))));
  return ticks;
}
