import type { Stage } from '../plan.ts';
import { byName, type Counts, type Histogram, type Percentiles, percentiles, record, sum } from './histogram.ts';
import type { ServerFigures } from './server-figures.ts';
import type { Experience, Tally } from './tally.ts';

/** The distributions that have one sample for each bot. */
export const PER_BOT = ['freezeMs', 'corrections', 'harm', 'downs'] as const satisfies (keyof Experience)[];
/** All that the bots measure as a distribution. */
export const DISTRIBUTIONS = ['inputAckMs', 'joinMs', 'reconnectMs', 'toolLateMs', ...PER_BOT] as const;
export type Distribution = (typeof DISTRIBUTIONS)[number];

/** What the bots measured in a stretch of a run. */
export interface BotFigures {
  meanEnemiesInView: number;
  downBytesPerPlayerSecond: number;
  inputAckMs: Percentiles;
  freezeMs: Percentiles;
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

export interface TimelinePoint extends BotFigures, ServerFigures {
  second: number;
  /** Bots that have joined so far, and bots that are there now. */
  joined: number;
  present: number;
  toolLateMs: Percentiles;
}

/** How a run was set up. Runs that differ in these cannot be compared. */
export interface Settings {
  scenario: string;
  players: number;
  perWorld: number;
  seed: number;
  latency: number;
  jitter: number;
  stall: number;
  arrivalRate: number | null;
  stages: Stage[] | null;
  enemies: number;
  dug: number;
}

/** The figures of one run. docs/load-testing.md says what each means. */
export interface LoadReport
  extends Settings,
    BotFigures,
    ServerFigures,
    Record<Distribution, Percentiles>,
    Pick<Tally, 'joined' | 'audits' | 'desyncs' | 'desyncParts' | 'tilesDug' | 'reconnects' | 'joinBytes'>,
    Pick<Tally, 'actions' | 'refusals' | 'counters'> {
  measuredFrom: string;
  seconds: number;
  meanPlayers: number;
  errors: number;
  errorMessages: string[];
  checks: Record<string, { passed: number; failed: number }>;
  /** The bots could not keep their schedule, so the latencies blame the server for too much. */
  toolWasBottleneck: boolean;
  serverProcesses: string[];
  serverWasPartlyRead: boolean;
  worlds: WorldFigures[];
  timeline: TimelinePoint[];
  /** Percentiles cannot be added, so merging reports needs these. */
  histograms: Record<Distribution, Histogram>;
}

export function histogramPerBot({ experiences }: Tally, name: keyof Experience): Histogram {
  const histogram: Histogram = {};
  for (const bot of Object.values(experiences)) record(histogram, bot[name]);
  return histogram;
}

export function botFiguresOf(tally: Tally, playerSeconds: number): BotFigures {
  return {
    meanEnemiesInView: toTenths(tally.enemiesSeen / Math.max(1, tally.botTicks)),
    downBytesPerPlayerSecond: playerSeconds > 0 ? Math.round(tally.downBytes / playerSeconds) : 0,
    inputAckMs: percentiles(tally.inputAckMs),
    freezeMs: percentiles(histogramPerBot(tally, 'freezeMs')),
  };
}

export function checksOf(passed: Counts, failed: Counts): LoadReport['checks'] {
  const timesIn = (counts: Counts, name: string): number => (Object.hasOwn(counts, name) ? counts[name] : 0);
  return byName(Object.keys({ ...passed, ...failed }), (name) => ({
    passed: timesIn(passed, name),
    failed: timesIn(failed, name),
  }));
}

/** A figure's total over all the bots. */
export function sumOverBots(report: LoadReport, name: keyof Experience): number {
  return sum(Object.entries(report.histograms[name]).map(([value, bots]) => Number(value) * bots));
}

export const toTenths = (value: number): number => Math.round(value * 10) / 10;
export const megabytes = (bytes: number | null): number | null => (bytes === null ? null : toTenths(bytes / 1e6));
