import { OVERFLOW_MS } from '../figures/server-figures.ts';
import type { Percentiles } from '../figures/tally.ts';

const NO_SAMPLES = 'no samples';

export function msText(milliseconds: number | null): string {
  return milliseconds === null ? NO_SAMPLES : milliseconds === 0 ? '< 1 ms' : `${milliseconds} ms`;
}

/** For the server's percentiles, of which only the bucket is known. */
export function boundText(milliseconds: number | null): string {
  return milliseconds === null ? NO_SAMPLES : milliseconds >= OVERFLOW_MS ? '> 1 s' : `≤ ${milliseconds} ms`;
}

export function spreadText({ p50, p99 }: Percentiles, textOf = msText): string {
  return p50 === null ? NO_SAMPLES : `p50 ${textOf(p50)}, p99 ${textOf(p99)}`;
}
