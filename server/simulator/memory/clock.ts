import type { Clock } from '../../../shared/clock.ts';

interface Timer {
  dueMs: number;
  run?: () => void;
}

/** Resolves once every promise that can settle without a timer has done so. */
function settle(): Promise<void> {
  return new Promise((resolve) => process.nextTick(resolve));
}

/** A clock that stands still until its owner advances it with `turn`. */
export class TurnedClock implements Clock {
  private nowMs = 0;
  /** Sorted with the next one due at the end. Timers that are due together run in the order in which they were set. */
  private readonly timers: Timer[] = [];

  now(): number {
    return this.nowMs;
  }

  at(dueMs: number, run: () => void): () => void {
    const timer: Timer = { dueMs: Math.max(dueMs, this.nowMs), run };
    this.timers.splice(this.timers.findLastIndex((other) => other.dueMs > timer.dueMs) + 1, 0, timer);
    return () => {
      timer.run = undefined;
    };
  }

  /** Runs each timer that falls due, and lets its promises settle before the next. */
  async turn(ms: number): Promise<void> {
    const endMs = this.nowMs + ms;
    await Promise.resolve().then(settle);
    for (let next = this.timers.at(-1); next !== undefined && next.dueMs <= endMs; next = this.timers.at(-1)) {
      this.timers.pop();
      this.nowMs = next.dueMs;
      next.run?.();
      await settle();
    }
    this.nowMs = endMs;
  }
}
