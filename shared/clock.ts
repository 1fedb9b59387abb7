/** A source of time and timers, which a test or the simulator can replace with one that it advances itself. */
export interface Clock {
  /** In milliseconds, from any start. */
  now(): number;
  /** Schedules `run`, and returns a function that cancels it. */
  at(dueMs: number, run: () => void): () => void;
}

export const REAL_CLOCK: Clock = {
  now: () => performance.now(),
  at(dueMs, run) {
    // Node 24 warns of a delay below zero.
    const timer = setTimeout(run, Math.max(0, Math.ceil(dueMs - performance.now())));
    return () => clearTimeout(timer);
  },
};

export function sleepOn(clock: Clock, ms: number): Promise<void> {
  return new Promise((wake) => clock.at(clock.now() + ms, wake));
}
