/** Counts of whole milliseconds, by the millisecond. It stays small, and two can be added. */
export type Spread = Record<number, number>;

/** What a worker's bots have counted since its last report. */
export interface Tally {
  joined: number;
  joinBytes: number;
  errors: string[];
  audits: number;
  desyncs: number;
  tilesDug: number;
  reconnects: number;
  downBytes: number;
  botTicks: number;
  enemiesSeen: number;
  ackMs: Spread;
  /** How late the bots' own timers ran. */
  lateMs: Spread;
}

export function emptyTally(): Tally {
  return {
    joined: 0,
    joinBytes: 0,
    errors: [],
    audits: 0,
    desyncs: 0,
    tilesDug: 0,
    reconnects: 0,
    downBytes: 0,
    botTicks: 0,
    enemiesSeen: 0,
    ackMs: {},
    lateMs: {},
  };
}

export function count(spread: Spread, milliseconds: number, times = 1): void {
  const bucket = Math.max(0, Math.round(milliseconds));
  spread[bucket] = (spread[bucket] ?? 0) + times;
}

export function addTally(sum: Tally, part: Tally): void {
  for (const key of Object.keys(part) as (keyof Tally)[]) {
    if (key === 'errors') sum.errors.push(...part.errors);
    else if (key !== 'ackMs' && key !== 'lateMs') sum[key] += part[key];
    else for (const [bucket, times] of Object.entries(part[key])) count(sum[key], Number(bucket), times);
  }
}

export interface Percentiles {
  p50: number;
  p99: number;
}

/** From each value with its count, in rising order. Zero where nothing was counted. */
export function percentiles(counts: Iterable<readonly [number | string, number]>): Percentiles {
  const entries = [...counts];
  const total = entries.reduce((sum, [, times]) => sum + times, 0);
  const at = (share: number): number => {
    let left = total * share;
    for (const [value, times] of entries) {
      left -= times;
      if (left <= 0 && times > 0) return Number(value);
    }
    return 0;
  };
  return { p50: at(0.5), p99: at(0.99) };
}
