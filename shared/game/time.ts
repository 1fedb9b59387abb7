export const TICKS_PER_SECOND = 20;
export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** Seconds as a whole number of ticks, and at least one. */
export function ticksIn(seconds: number): number {
  return Math.max(1, Math.round(seconds * TICKS_PER_SECOND));
}
