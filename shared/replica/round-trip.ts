import type { Clock } from '../clock.ts';

/** How often to ping while a client sends inputs. The round trip's time is needed for nothing else. */
const PING_EVERY_MS = 10_000;
/** A ping that was much slower than the one before is checked by another this soon. */
const RECHECK_MS = 500;
const MUCH_SLOWER_MS = 100;

/** A client's measure of its round trip. It is the quicker of the last two pings, so that a stall does not count. */
export class RoundTrip {
  ms = 0;
  private lastMs = Infinity;
  private dueMs = 0;
  private isAwaited = false;

  constructor(
    private readonly clock: Clock,
    private readonly send: (onAnswer: () => void) => void,
  ) {}

  pingIfDue(): void {
    if (this.clock.now() >= this.dueMs) this.ping();
  }

  /** Does nothing while a ping is on its way. */
  ping(): void {
    if (this.isAwaited) return;
    this.isAwaited = true;
    const sentAtMs = this.clock.now();
    this.send(() => {
      const nowMs = this.clock.now();
      const ms = Math.round(nowMs - sentAtMs);
      this.dueMs = nowMs + (ms > this.ms + MUCH_SLOWER_MS ? RECHECK_MS : PING_EVERY_MS);
      this.ms = Math.min(ms, this.lastMs);
      this.lastMs = ms;
      this.isAwaited = false;
    });
  }
}
