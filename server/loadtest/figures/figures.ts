import type { Plan } from '../plan.ts';
import { growth, latencyBetween, type Reading } from './server-figures.ts';
import { type Percentiles, percentiles, type Tally } from './tally.ts';

/** What the bots measured in a stretch of a run. */
interface BotFigures {
  meanEnemiesInView: number;
  downBytesPerPlayerSecond: number;
  inputAckMs: Percentiles;
}

/** The figures of a stretch of a run. */
export interface Figures extends BotFigures {
  serverCpuMicrosPerPlayerSecond: number;
  /** Of one core. */
  serverCpuPercent: number;
  serverRssBytes: number;
  tickMs: Percentiles;
  eventLoopDelayMs: Percentiles;
  /** How late the bots' own timers ran. */
  toolLateMs: Percentiles;
}

export interface WorldFigures extends BotFigures {
  id: string;
  index: number;
  joined: number;
  errors: number;
  desyncs: number;
  tilesDug: number;
  tickMs: Percentiles;
}

export interface LoadReport
  extends Figures,
    Required<Pick<Plan, 'scenario' | 'players' | 'perWorld' | 'seed' | 'latency' | 'jitter' | 'stall'>>,
    Pick<Tally, 'joined' | 'audits' | 'desyncs' | 'desyncParts' | 'tilesDug' | 'reconnects'> {
  arrivalRate: number | null;
  seconds: number;
  errors: number;
  errorMessages: string[];
  /** The most that one socket received up to the end of its first full view. */
  joinBytes: number;
  joinMs: Percentiles;
  reconnectMs: Percentiles;
  /** The bots could not keep their schedule, so the latencies blame the server for too much. */
  toolWasBottleneck: boolean;
  worlds: WorldFigures[];
  timeline: (Figures & { second: number; joined: number })[];
}

/** How long a stretch was, and how many played in it on average. */
export interface Stretch {
  seconds: number;
  players: number;
}

export function botFiguresOf(tally: Tally, { players, seconds }: Stretch): BotFigures {
  return {
    meanEnemiesInView: Math.round((10 * tally.enemiesSeen) / Math.max(1, tally.botTicks)) / 10,
    downBytesPerPlayerSecond: Math.round(tally.downBytes / Math.max(players * seconds, 0.001)),
    inputAckMs: percentiles(tally.ackMs),
  };
}

export function figuresOf(tally: Tally, stretch: Stretch, from?: Reading, to = from): Figures {
  const cpuShare =
    from && to && to !== from ? growth(from, to, 'process_cpu_seconds_total') / ((to.atMs - from.atMs) / 1000) : 0;
  const latencyOf = (name: string): Percentiles => (from && to ? latencyBetween(from, to, name) : percentiles({}));
  return {
    ...botFiguresOf(tally, stretch),
    serverCpuMicrosPerPlayerSecond: Math.round((cpuShare * 1e6) / Math.max(1, stretch.players)),
    serverCpuPercent: Math.round(cpuShare * 1000) / 10,
    serverRssBytes: to?.values.get('process_resident_memory_bytes') ?? 0,
    tickMs: latencyOf('deepwick_tick_seconds'),
    eventLoopDelayMs: latencyOf('deepwick_event_loop_delay_seconds'),
    toolLateMs: percentiles(tally.lateMs),
  };
}

export const megabytes = (bytes: number): number => Math.round(bytes / 1e5) / 10;
