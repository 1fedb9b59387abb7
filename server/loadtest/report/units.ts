import { OVERFLOW_MS } from '../../../shared/protocol/readings.ts';

export const NO_SAMPLES = 'no samples';

export function msText(milliseconds: number | null): string {
  return milliseconds === null ? NO_SAMPLES : milliseconds === 0 ? '< 1 ms' : `${milliseconds} ms`;
}

/** Formats one of the server's percentiles, of which only the bucket's upper bound is known. */
export function boundText(milliseconds: number | null): string {
  return milliseconds === null ? NO_SAMPLES : milliseconds >= OVERFLOW_MS ? '> 1 s' : `≤ ${milliseconds} ms`;
}

export const countText = (count: number | null): string => String(count ?? NO_SAMPLES);
