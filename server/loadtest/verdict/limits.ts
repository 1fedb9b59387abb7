import { z } from 'zod';
import { didYouMean } from '../../content/mistakes.ts';
import { type LoadReport, megabytes } from '../figures/figures.ts';
import { PERCENTILES, totalOf } from '../figures/histogram.ts';
import { type Network, worstDelayMs } from '../plan.ts';
import type { Scenario } from '../scenarios/scenario.ts';

/** What `--limits` and `--ramp` hold a run to. */
export const DEFAULT_LIMITS = { tickMs: 25, inputAckMs: 150 };

/** The figure that each flag limits. */
export const FLAG_FIGURES = {
  tickMs: 'tickMs.p99',
  inputAckMs: 'inputAckMs.p99',
  joinMs: 'joinMs.p99',
  freezeMs: 'freezeMs.max',
  downBytesPerPlayerSecond: 'downBytesPerPlayerSecond',
  serverCpuPercent: 'serverCpuPercent',
  memoryMb: 'memoryMb',
};

/** The maximum for each figure. That of `inputAckMs` is on top of all that the network adds. */
export type FlagLimits = Partial<Record<keyof typeof FLAG_FIGURES, number>>;

export interface Limit {
  figure: string;
  min?: number;
  max?: number;
}

export interface LimitResult extends Limit {
  /** Null if there were no samples, which misses any limit. */
  value: number | null;
  isKept: boolean;
}

interface Figure {
  label: string;
  unit: string;
  read(report: LoadReport): number | null;
  /** The figure comes from the server, and so needs the admin token. */
  isServers?: boolean;
  /** Bots that run late cannot push the figure over a maximum. */
  isCertain?: boolean;
}

const DISTRIBUTION_LABELS = [
  ['tickMs', 'tick'],
  ['eventLoopDelayMs', 'event loop delay'],
  ['inputAckMs', 'input acknowledgement'],
  ['joinMs', 'join'],
  ['reconnectMs', 'reconnection'],
  ['freezeMs', 'longest freeze'],
  ['corrections', 'corrections of position'],
  ['harm', 'harm'],
  ['downs', 'downs'],
] as const;

function peakMemoryMb({ serverRssBytes, timeline }: LoadReport): number | null {
  if (serverRssBytes === null) return null;
  return megabytes(timeline.reduce((most, point) => Math.max(most, point.serverRssBytes ?? 0), serverRssBytes));
}

const ifPlayed = (report: LoadReport, value: number): number | null => (report.meanPlayers > 0 ? value : null);
const SERVER_COST = { isServers: true, isCertain: true };

const FIGURES = new Map<string, Figure>([
  ...DISTRIBUTION_LABELS.flatMap(([name, label]) =>
    PERCENTILES.map((percentile): [string, Figure] => [
      `${name}.${percentile}`,
      {
        label: `${label} ${percentile}`,
        unit: name.endsWith('Ms') ? ' ms' : '',
        read: (report) => report[name][percentile],
        isServers: name === 'tickMs' || name === 'eventLoopDelayMs',
      },
    ]),
  ),
  ...Object.entries<Figure>({
    downBytesPerPlayerSecond: {
      label: 'bytes down for each player',
      unit: ' B/s',
      read: (report) => ifPlayed(report, report.downBytesPerPlayerSecond),
      isCertain: true,
    },
    serverCpuPercent: { label: 'server CPU', unit: '%', read: (report) => report.serverCpuPercent, ...SERVER_COST },
    serverCpuMicrosPerPlayerSecond: {
      label: 'server CPU for each player',
      unit: ' µs/s',
      read: (report) => report.serverCpuMicrosPerPlayerSecond,
      ...SERVER_COST,
    },
    memoryMb: { label: 'server memory', unit: ' MB', read: peakMemoryMb, ...SERVER_COST },
    tilesDug: { label: 'tiles dug', unit: '', read: (report) => report.tilesDug },
    meanEnemiesInView: {
      label: 'enemies in view',
      unit: '',
      read: (report) => ifPlayed(report, report.meanEnemiesInView),
    },
    refusals: { label: 'refused actions', unit: '', read: (report) => totalOf(report.refusals) },
  }),
]);

/** Undefined for a name that no report has. */
export function figureNamed(figure: string): Figure | undefined {
  const [, group, name] = /^(counters|checks)\.(.+)$/s.exec(figure) ?? [];
  if (group === undefined) return FIGURES.get(figure);
  const readCounter = ({ counters }: LoadReport): number | null =>
    Object.hasOwn(counters, name) ? counters[name] : null;
  const readShare = ({ checks }: LoadReport): number | null =>
    Object.hasOwn(checks, name) ? checks[name].passed / (checks[name].passed + checks[name].failed) : null;
  return group === 'counters'
    ? { label: `the counter "${name}"`, unit: '', read: readCounter }
    : { label: `the passing share of the check "${name}"`, unit: '', read: readShare };
}

const boundsSchema = z.union([z.number(), z.strictObject({ min: z.number().optional(), max: z.number().optional() })], {
  error: 'expected a maximum, or an object with min or max',
});

function mistakeIn({ figure, min, max }: Limit): string | undefined {
  if (figureNamed(figure) === undefined) {
    const names = [...FIGURES.keys()];
    const hint = didYouMean(figure, names) || didYouMean(`${figure}.p9`, names);
    return `no figure has this name${hint}`;
  }
  if (min === undefined && max === undefined) return 'it needs a min or a max';
  if (figure.startsWith('checks.') && (min === undefined || min > 1))
    return 'it needs the least share that must pass, such as { min: 0.9 }';
  return (min ?? -Infinity) > (max ?? Infinity) ? 'its min is over its max' : undefined;
}

export const scenarioLimitsSchema = z.record(z.string(), boundsSchema).superRefine((limits, context) => {
  for (const limit of limitsOfScenario({ limits })) {
    const message = mistakeIn(limit);
    if (message !== undefined) context.addIssue({ code: 'custom', path: [limit.figure], message });
  }
});

export function limitsOfScenario({ limits = {} }: Pick<Scenario, 'limits'>): Limit[] {
  return Object.entries(limits).map(([figure, bounds]) => ({
    figure,
    ...(typeof bounds === 'number' ? { max: bounds } : bounds),
  }));
}

export function limitsOfFlags(flags: FlagLimits, network: Network): Limit[] {
  return Object.entries(FLAG_FIGURES).flatMap(([name, figure]) => {
    const max = flags[name as keyof FlagLimits];
    return max === undefined ? [] : [{ figure, max: max + (name === 'inputAckMs' ? worstDelayMs(network) : 0) }];
  });
}

export function checkLimits(report: LoadReport, limits: Limit[]): LimitResult[] {
  return limits.map((limit) => {
    const value = figureNamed(limit.figure)?.read(report) ?? null;
    const { min = -Infinity, max = Infinity } = limit;
    return { ...limit, value, isKept: value !== null && min <= value && value <= max };
  });
}

export function amountText(figure: string, value: number): string {
  return `${Number(value.toFixed(4))}${figureNamed(figure)?.unit ?? ''}`;
}

export function missText({ figure, value, min = -Infinity, max = Infinity }: LimitResult): string {
  const label = figureNamed(figure)?.label;
  if (value === null) return `${label} has a limit, but no samples`;
  const miss = value < min ? `under ${amountText(figure, min)}` : `over ${amountText(figure, max)}`;
  return `${label} ${amountText(figure, value)} is ${miss}`;
}

export function desyncsText({ desyncs, desyncParts }: LoadReport): string {
  return `${desyncs} desyncs (in ${Object.keys(desyncParts).join(', ')})`;
}

/** Whether the run failed in a way that an overloaded load generator cannot have caused. */
export function hasCertainFailure(report: LoadReport, limits: Limit[]): boolean {
  const isCertain = ({ figure, value, max = Infinity }: LimitResult): boolean =>
    value !== null && value > max && figureNamed(figure)?.isCertain === true;
  return report.desyncs > 0 || checkLimits(report, limits).some(isCertain);
}

export function missesOf(results: LimitResult[]): string[] {
  return results.filter(({ isKept }) => !isKept).map(missText);
}

export function failuresOf(report: LoadReport, limits: Limit[]): string[] {
  const failedChecks = Object.entries(report.checks)
    .filter(([name, { failed }]) => failed > 0 && !limits.some(({ figure }) => figure === `checks.${name}`))
    .map(([name, { passed, failed }]) => `the check "${name}" failed ${failed} of ${passed + failed} times`);
  return [
    ...report.errorMessages,
    ...(report.joined < report.players ? [`only ${report.joined} of ${report.players} players joined`] : []),
    // If an error ended the run before it began, every limit lacks samples, and listing those would bury the cause.
    ...(report.seconds === 0 && report.errors > 0 ? [] : missesOf(checkLimits(report, limits))),
    ...failedChecks,
    ...(report.desyncs > 0 ? [desyncsText(report)] : []),
  ];
}
