import type { Clock } from '../../shared/clock.ts';
import { TICK_MS } from '../../shared/game/time.ts';

export interface Tickable {
  /** `dueMs` is when this tick should have begun. */
  tick(dueMs: number): void;
}

const LANES = 10;
/** Worlds share a lane, and so a wake-up, until it has this many. */
const WORLDS_PER_LANE = 8;
/** Further behind than this, a lane gives up the lost ticks instead of racing through them. */
const MAX_CATCH_UP_TICKS = 5;
/** The order in which lanes come into use, which keeps the first few far apart in time. */
const LANE_ORDER = [0, 5, 2, 7, 4, 9, 1, 6, 3, 8];

interface Lane {
  worlds: Set<Tickable>;
  phaseMs: number;
  cancel?: () => void;
}

/**
 * Ticks all the worlds of a process, in lanes spread over the 50 ms, so that none waits behind all the others. Ticks
 * are due at fixed times, so they do not drift, and with no world to run there is no timer.
 */
export class Ticker {
  private readonly lanes: Lane[] = LANE_ORDER.map((slot) => ({ worlds: new Set(), phaseMs: (slot * TICK_MS) / LANES }));

  constructor(
    readonly clock: Clock,
    private readonly onWake?: (lateMs: number) => void,
  ) {}

  get timers(): number {
    return this.lanes.filter((lane) => lane.cancel !== undefined).length;
  }

  add(world: Tickable): void {
    if (this.lanes.some(({ worlds }) => worlds.has(world))) return;
    const lane =
      this.lanes.find(({ worlds }) => worlds.size < WORLDS_PER_LANE) ??
      this.lanes.reduce((least, other) => (other.worlds.size < least.worlds.size ? other : least));
    lane.worlds.add(world);
    if (lane.cancel === undefined) this.start(lane);
  }

  remove(world: Tickable): void {
    for (const lane of this.lanes) {
      if (!lane.worlds.delete(world) || lane.worlds.size > 0) continue;
      lane.cancel?.();
      lane.cancel = undefined;
    }
  }

  private start(lane: Lane): void {
    const { clock } = this;
    const nextAfter = (nowMs: number): number =>
      lane.phaseMs + (Math.floor((nowMs - lane.phaseMs) / TICK_MS) + 1) * TICK_MS;
    let dueMs = nextAfter(clock.now());
    const run = (): void => {
      const [nowMs, { cancel }] = [clock.now(), lane];
      this.onWake?.(Math.max(0, nowMs - dueMs));
      // A timer can fire a fraction early.
      for (const world of lane.worlds) world.tick(Math.min(dueMs, nowMs));
      dueMs = nowMs - dueMs > MAX_CATCH_UP_TICKS * TICK_MS ? nextAfter(nowMs) : dueMs + TICK_MS;
      if (lane.cancel === cancel) lane.cancel = clock.at(dueMs, run);
    };
    lane.cancel = clock.at(dueMs, run);
  }
}
