import type { Endpoint } from '../../shared/protocol/api-client.ts';
import { type Percentiles, percentiles } from './tally.ts';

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

/** In milliseconds. Each is the upper bound of its bucket, so up to a fifth too high, and never too low. */
export function latencyBetween(from: Reading, to: Reading, histogram: string): Percentiles {
  let below = 0;
  const buckets = [...to.values.keys()].filter((name) => name.startsWith(`${histogram}_bucket`));
  return percentiles(
    buckets.map((name) => {
      const upTo = growth(from, to, name);
      const times = upTo - below;
      below = upTo;
      const seconds = Number(name.match(/le="([^"]+)"/)?.[1].replace('+Inf', '10'));
      return [Number((seconds * 1000).toPrecision(3)), times] as const;
    }),
  );
}
