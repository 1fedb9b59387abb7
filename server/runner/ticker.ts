import { TICK_MS } from '../../shared/game/time.ts';
import { msUntil } from '../clock.ts';

export interface Ticked {
  /** Called before each tick, with one turn of the event loop between, in which sockets are read. */
  listen(): void;
  /** `dueMs` is when this tick should have begun, on the clock of `performance.now`. */
  tick(dueMs: number): void;
}

const LANES = 10;
/** Rooms share a lane, and so a wake-up, until it has this many. */
const ROOMS_PER_LANE = 8;
/** Further behind than this, a lane gives up the lost ticks instead of racing through them. */
const MAX_CATCH_UP_TICKS = 5;
/** The order in which lanes come into use, so that a few lie far apart. */
const LANE_ORDER = [0, 5, 2, 7, 4, 9, 1, 6, 3, 8];

interface Lane {
  rooms: Set<Ticked>;
  phaseMs: number;
  timer?: NodeJS.Timeout;
}

/**
 * The process's game clock. Rooms tick in lanes spread over the 50 ms, so that none waits behind all the others. Ticks
 * are due at fixed times, so they do not drift, and with no room to run there is no timer.
 */
export class Ticker {
  private readonly lanes: Lane[] = LANE_ORDER.map((slot) => ({ rooms: new Set(), phaseMs: (slot * TICK_MS) / LANES }));

  constructor(private readonly onWake: (lateMs: number) => void) {}

  get timers(): number {
    return this.lanes.filter((lane) => lane.timer !== undefined).length;
  }

  add(room: Ticked): void {
    if (this.lanes.some(({ rooms }) => rooms.has(room))) return;
    const lane =
      this.lanes.find(({ rooms }) => rooms.size < ROOMS_PER_LANE) ??
      this.lanes.reduce((least, other) => (other.rooms.size < least.rooms.size ? other : least));
    lane.rooms.add(room);
    if (lane.timer === undefined) this.start(lane);
  }

  remove(room: Ticked): void {
    for (const lane of this.lanes) {
      if (!lane.rooms.delete(room) || lane.rooms.size > 0) continue;
      clearTimeout(lane.timer);
      lane.timer = undefined;
    }
  }

  private start(lane: Lane): void {
    const nextAfter = (nowMs: number): number =>
      lane.phaseMs + (Math.floor((nowMs - lane.phaseMs) / TICK_MS) + 1) * TICK_MS;
    let dueMs = nextAfter(performance.now());
    const wake = (): void => {
      const nowMs = performance.now();
      this.onWake(Math.max(0, nowMs - dueMs));
      for (const room of lane.rooms) room.listen();
      setImmediate(run, lane.timer, nowMs);
    };
    const run = (timer: NodeJS.Timeout | undefined, nowMs: number): void => {
      if (lane.timer !== timer) return;
      // A timer can fire a fraction early.
      for (const room of lane.rooms) room.tick(Math.min(dueMs, nowMs));
      dueMs = nowMs - dueMs > MAX_CATCH_UP_TICKS * TICK_MS ? nextAfter(nowMs) : dueMs + TICK_MS;
      if (lane.timer === timer) lane.timer = setTimeout(wake, msUntil(dueMs));
    };
    lane.timer = setTimeout(wake, msUntil(dueMs));
  }
}
