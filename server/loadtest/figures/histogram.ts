/** How often each thing happened, by its name. */
export type Counts = Record<string, number>;

/** How often each value was seen. It stays small, and two can be added. */
export type Histogram = Counts;

export function addTo(counts: Counts, key: string | number, times = 1): void {
  counts[key] = (Object.hasOwn(counts, key) ? counts[key] : 0) + times;
}

export function addCounts(sum: Counts, part: Counts): Counts {
  for (const [key, times] of Object.entries(part)) addTo(sum, key, times);
  return sum;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const totalOf = (counts: Counts): number => sum(Object.values(counts));

/** Rounds the value to a whole number. */
export function record(histogram: Histogram, value: number): void {
  addTo(histogram, Math.max(0, Math.round(value)));
}

export const PERCENTILES = ['p50', 'p95', 'p99', 'max'] as const;

/** Null where there were no samples. */
export type Percentiles = Record<(typeof PERCENTILES)[number], number | null>;

export function percentiles(histogram: Histogram): Percentiles {
  const entries = Object.entries(histogram).sort(([a], [b]) => Number(a) - Number(b));
  const samples = totalOf(histogram);
  const at = (percent: number): number | null => {
    let left = (samples * percent) / 100;
    for (const [value, times] of entries) {
      left -= times;
      if (left <= 0 && times > 0) return Number(value);
    }
    return null;
  };
  return { p50: at(50), p95: at(95), p99: at(99), max: at(100) };
}

/** An object with one entry for each name. */
export function byName<const Name extends string, Value>(
  names: readonly Name[],
  valueFor: (name: Name) => Value,
): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, valueFor(name)])) as Record<Name, Value>;
}
