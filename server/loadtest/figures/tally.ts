/** Counts of milliseconds, by the bucket. It stays small, and two can be added. */
export type Spread = Record<string, number>;

/** What the bots of a world have counted. */
export interface Tally {
  joined: number;
  joinBytes: number;
  errors: string[];
  audits: number;
  desyncs: number;
  /** How many of the desyncs were in each part of the view. */
  desyncParts: Record<string, number>;
  tilesDug: number;
  reconnects: number;
  downBytes: number;
  botTicks: number;
  enemiesSeen: number;
  ackMs: Spread;
  joinMs: Spread;
  reconnectMs: Spread;
  /** How late the bots' own timers ran. */
  lateMs: Spread;
}

const SUMS = ['joined', 'audits', 'desyncs', 'tilesDug', 'reconnects', 'downBytes', 'botTicks', 'enemiesSeen'] as const;
const COUNTS = ['desyncParts', 'ackMs', 'joinMs', 'reconnectMs', 'lateMs'] as const;

export function emptyTally(): Tally {
  return {
    joined: 0,
    joinBytes: 0,
    errors: [],
    audits: 0,
    desyncs: 0,
    desyncParts: {},
    tilesDug: 0,
    reconnects: 0,
    downBytes: 0,
    botTicks: 0,
    enemiesSeen: 0,
    ackMs: {},
    joinMs: {},
    reconnectMs: {},
    lateMs: {},
  };
}

export function addTo(counts: Record<string, number>, key: string | number, times = 1): void {
  counts[key] = (counts[key] ?? 0) + times;
}

/** To the whole millisecond. */
export function count(spread: Spread, milliseconds: number): void {
  addTo(spread, Math.max(0, Math.round(milliseconds)));
}

export function addTally(sum: Tally, part: Tally): void {
  for (const name of SUMS) sum[name] += part[name];
  for (const name of COUNTS) for (const [key, times] of Object.entries(part[name])) addTo(sum[name], key, times);
  sum.errors.push(...part.errors);
  sum.joinBytes = Math.max(sum.joinBytes, part.joinBytes);
}

export function sumOf(parts: Iterable<Tally>): Tally {
  const sum = emptyTally();
  for (const part of parts) addTally(sum, part);
  return sum;
}

/** Null where nothing was counted. */
export interface Percentiles {
  p50: number | null;
  p99: number | null;
}

export function percentiles(spread: Spread): Percentiles {
  const entries = Object.entries(spread).sort(([a], [b]) => Number(a) - Number(b));
  const total = entries.reduce((sum, [, times]) => sum + times, 0);
  const at = (percent: number): number | null => {
    let left = (total * percent) / 100;
    for (const [value, times] of entries) {
      left -= times;
      if (left <= 0 && times > 0) return Number(value);
    }
    return null;
  };
  return { p50: at(50), p99: at(99) };
}
