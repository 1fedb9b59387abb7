import type { Logger } from 'pino';
import { TICK_MS } from '../../shared/game/time.ts';
import type { WorldReport } from '../../shared/protocol/operator.ts';
import { OVERFLOW_MS } from '../../shared/protocol/readings.ts';
import { ThrottledLines } from '../log/throttled-lines.ts';
import { LATENCY_BUCKETS, type Metrics } from '../metrics.ts';

const KEPT_TICKS = 100;
/** Players feel a tick that is this late. */
const SLOW_MS = 2 * TICK_MS;
const LOG_EVERY_MS = 60_000;

/** The upper bound of each bucket of tick times. The last bucket also counts every slower tick. */
const BOUNDS_MS = [...LATENCY_BUCKETS.map((seconds) => Number((1000 * seconds).toPrecision(3))), OVERFLOW_MS];

const rounded = (ms: number): number => Math.round(ms * 100) / 100;

/** How long one room's ticks take, from when each was due. */
export class TickTimes {
  private readonly recent = new Float32Array(KEPT_TICKS);
  private readonly buckets = new Uint32Array(BOUNDS_MS.length);
  private count = 0;
  private slowestUnloggedMs = 0;
  private readonly slow = new ThrottledLines<undefined>(LOG_EVERY_MS, (_, count) => {
    this.log.info({ count, slowestMs: Math.round(this.slowestUnloggedMs) }, 'slow ticks');
    this.slowestUnloggedMs = 0;
  });

  constructor(
    private readonly metrics: Metrics,
    private readonly log: Logger,
  ) {}

  add(ms: number): void {
    this.metrics.tickSeconds.observe(ms / 1000);
    this.recent[this.count++ % KEPT_TICKS] = ms;
    let bucket = 0;
    while (ms > BOUNDS_MS[bucket] && bucket < BOUNDS_MS.length - 1) bucket++;
    this.buckets[bucket]++;
    if (ms < SLOW_MS) return;
    this.slowestUnloggedMs = Math.max(this.slowestUnloggedMs, ms);
    this.slow.add('', undefined);
  }

  /** A histogram of all the room's tick times, keyed by each bucket's upper bound. */
  counts(): Record<string, number> {
    return Object.fromEntries(BOUNDS_MS.map((bound, at) => [bound, this.buckets[at]]).filter(([, count]) => count > 0));
  }

  summary(): Pick<WorldReport, 'tickMs' | 'slowestTickMs'> {
    const totalMs = this.recent.reduce((sum, ms) => sum + ms, 0);
    return {
      tickMs: rounded(totalMs / Math.min(KEPT_TICKS, this.count || 1)),
      slowestTickMs: rounded(Math.max(...this.recent)),
    };
  }
}
