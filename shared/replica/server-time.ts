import { TICK_MS } from '../game/time.ts';

/** An update that is further than this from when it was expected sets the estimate anew. */
const MAX_DRIFT_MS = 500;

/** Which of the server's ticks a client's screen shows at a time: the one whose update would just be arriving. */
export class ServerTime {
  /** When tick zero would have arrived. */
  private epochMs = -Infinity;
  /** Set while the World stands still. */
  private stillAtTick?: number;

  private tickMs = TICK_MS;

  /** For a recording, which can be played faster or slower. */
  setSpeed(speed: number, nowMs: number): void {
    const tickMs = TICK_MS / speed;
    this.epochMs = nowMs - ((nowMs - this.epochMs) / this.tickMs) * tickMs;
    this.tickMs = tickMs;
  }

  tickAt(ms: number): number {
    return this.stillAtTick ?? (ms - this.epochMs) / this.tickMs;
  }

  /** The earliest arrivals show the server's clock best. Late ones move the estimate only slowly. */
  noteUpdate(tick: number, nowMs: number, isStill: boolean): void {
    const lateMs = nowMs - tick * this.tickMs - this.epochMs;
    if (Math.abs(lateMs) > MAX_DRIFT_MS || this.stillAtTick !== undefined) this.epochMs = nowMs - tick * this.tickMs;
    else this.epochMs += lateMs * (lateMs < 0 ? 0.5 : 0.03);
    this.stillAtTick = isStill ? tick : undefined;
  }
}
