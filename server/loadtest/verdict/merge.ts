import { z } from 'zod';
import { PlainError } from '../../plain-error.ts';
import { checksOf, DISTRIBUTIONS, type LoadReport, type TimelinePoint, toTenths } from '../figures/figures.ts';
import {
  addCounts,
  byName,
  type Counts,
  PERCENTILES,
  type Percentiles,
  percentiles,
  sum,
} from '../figures/histogram.ts';
import type { ServerFigures } from '../figures/server-figures.ts';
import { stagesSchema } from '../plan.ts';
import { checkLimits, type FlagLimits, limitsOfFlags, missesOf } from './limits.ts';
import type { Findings } from './result.ts';
import { readSavedReport } from './saved-report.ts';
import { notesOf } from './trust.ts';

/** Generators that measured together for less than this share of the time did not put one load on the server. */
const MIN_OVERLAP = 0.8;

const SUMMED = ['players', 'joined', 'errors', 'audits', 'desyncs', 'tilesDug', 'reconnects', 'actions'] as const;
const LARGEST = ['perWorld', 'latency', 'jitter', 'stall', 'enemies', 'dug', 'joinBytes'] as const;
const SERVER_MEANS = ['serverCpuMicrosPerPlayerSecond', 'serverCpuPercent', 'serverRssBytes', 'serverPlayers'] as const;

const numbers = <Name extends string>(...names: Name[]) => byName(names, () => z.number());
const counts = z.record(z.string(), z.number());
const texts = z.array(z.string());
const times = z.object(byName(PERCENTILES, () => z.number().nullable()));
const botFigures = { ...numbers('meanEnemiesInView', 'downBytesPerPlayerSecond'), inputAckMs: times, freezeMs: times };
const serverFigures = { ...byName(SERVER_MEANS, () => z.number().nullable()), tickMs: times, eventLoopDelayMs: times };
const partSchema = z.object({
  ...byName(['startedAt', 'target', 'version', 'scenario'], () => z.string()),
  ...numbers(...SUMMED, ...LARGEST, 'seed', 'seconds', 'meanPlayers'),
  ...botFigures,
  ...serverFigures,
  measuredFrom: z.iso.datetime({ offset: true }),
  arrivalRate: z.number().nullable(),
  stages: stagesSchema.nullable(),
  ...byName(['errorMessages', 'failures', 'doubts', 'serverProcesses'], () => texts),
  ...byName(['desyncParts', 'refusals', 'counters'], () => counts),
  ...byName(['toolWasBottleneck', 'serverWasPartlyRead'], () => z.boolean()),
  checks: z.record(z.string(), z.object(numbers('passed', 'failed'))),
  histograms: z.object(byName(DISTRIBUTIONS, () => counts)),
  limitResults: z.array(
    z.object({
      figure: z.string(),
      ...byName(['min', 'max'], () => z.number().optional()),
      value: z.number().nullable(),
      isKept: z.boolean(),
    }),
  ),
  worlds: z.array(
    z.object({ id: z.string(), ...numbers('joined', 'errors', 'desyncs', 'tilesDug'), ...botFigures, tickMs: times }),
  ),
  timeline: z.array(
    z.object({ ...numbers('second', 'joined', 'present'), ...botFigures, ...serverFigures, toolLateMs: times }),
  ),
  steps: z.never({ error: 'a ramp cannot be merged' }).optional(),
});

/** One generator's report. */
export type GeneratorReport = z.output<typeof partSchema> & { file: string };

export const readPart = (file: string): GeneratorReport => ({ ...readSavedReport('--merge', file, partSchema), file });

const distinct = <T>(values: T[]): T[] => [...new Set(values)];
const known = (values: (number | null)[]): number[] => values.filter((value) => value !== null);

function worstOf(all: Percentiles[]): Percentiles {
  return byName(PERCENTILES, (name) => {
    const values = known(all.map((each) => each[name]));
    return values.length === 0 ? null : Math.max(...values);
  });
}

function weightedMean<T>(all: T[], read: (each: T) => number, weightOf: (each: T) => number): number {
  return toTenths(sum(all.map((each) => read(each) * weightOf(each))) / (sum(all.map(weightOf)) || 1));
}

/** Merges the server's figures. Each generator read the whole server, so they are not added up. */
function mergeServer(all: ServerFigures[]): ServerFigures {
  return {
    ...byName(SERVER_MEANS, (name) => {
      const values = known(all.map((each) => each[name]));
      if (values.length === 0) return null;
      const mean = sum(values) / values.length;
      return name === 'serverCpuPercent' || name === 'serverPlayers' ? toTenths(mean) : Math.round(mean);
    }),
    ...byName(['tickMs', 'eventLoopDelayMs'], (name) => worstOf(all.map((each) => each[name]))),
  };
}

function mergeRates<T extends GeneratorReport | TimelinePoint>(all: T[], weightOf: (each: T) => number) {
  return {
    meanEnemiesInView: weightedMean(all, (each) => each.meanEnemiesInView, weightOf),
    downBytesPerPlayerSecond: Math.round(weightedMean(all, (each) => each.downBytesPerPlayerSecond, weightOf)),
  };
}

/**
 * Merges timelines by the generators' clocks. A timeline has no histograms, so each percentile is the worst
 * generator's.
 */
function mergeTimelines(parts: GeneratorReport[], startMs: number): TimelinePoint[] {
  const bySecond = new Map<number, TimelinePoint[]>();
  for (const { timeline, measuredFrom } of parts) {
    const offset = Math.round((Date.parse(measuredFrom) - startMs) / 1000);
    for (const point of timeline)
      bySecond.set(point.second + offset, [...(bySecond.get(point.second + offset) ?? []), point]);
  }
  return [...bySecond]
    .sort(([a], [b]) => a - b)
    .map(([second, points]) => ({
      second,
      ...byName(['joined', 'present'], (name) => sum(points.map((point) => point[name]))),
      ...byName(['inputAckMs', 'freezeMs', 'toolLateMs'], (name) => worstOf(points.map((point) => point[name]))),
      ...mergeRates(points, ({ present }) => present),
      ...mergeServer(points),
    }));
}

function mergeReports(parts: GeneratorReport[], startMs: number, seconds: number): LoadReport {
  const addUp = (countsOf: (part: GeneratorReport) => Counts): Counts => parts.map(countsOf).reduce(addCounts, {});
  const checkCounts = (outcome: 'passed' | 'failed'): Counts =>
    addUp(({ checks }) => byName(Object.keys(checks), (name) => checks[name][outcome]));
  const histograms = byName(DISTRIBUTIONS, (name) => addUp((part) => part.histograms[name]));
  const playerSecondsOf = (part: GeneratorReport): number => part.meanPlayers * part.seconds;
  return {
    scenario: distinct(parts.map(({ scenario }) => scenario)).join(' and '),
    seed: parts[0].seed,
    arrivalRate: sum(known(parts.map(({ arrivalRate }) => arrivalRate))) || null,
    stages: parts[0].stages,
    ...byName(SUMMED, (name) => sum(parts.map((part) => part[name]))),
    ...byName(LARGEST, (name) => Math.max(...parts.map((part) => part[name]))),
    measuredFrom: new Date(startMs).toISOString(),
    seconds: toTenths(seconds),
    meanPlayers: toTenths(sum(parts.map(playerSecondsOf)) / (seconds || 1)),
    ...byName(['errorMessages', 'serverProcesses'], (name) => distinct(parts.flatMap((part) => part[name]))),
    ...byName(['desyncParts', 'refusals', 'counters'], (name) => addUp((part) => part[name])),
    ...byName(['toolWasBottleneck', 'serverWasPartlyRead'], (name) => parts.some((part) => part[name])),
    checks: checksOf(checkCounts('passed'), checkCounts('failed')),
    ...byName(DISTRIBUTIONS, (name) => percentiles(histograms[name])),
    ...mergeRates(parts, playerSecondsOf),
    ...mergeServer(parts),
    worlds: parts.flatMap(({ worlds }) => worlds).map((world, index) => ({ ...world, index })),
    timeline: mergeTimelines(parts, startMs),
    histograms,
  };
}

function refuseTwins(parts: GeneratorReport[]): void {
  const runOf = ({ measuredFrom, worlds, histograms }: GeneratorReport): string =>
    JSON.stringify([measuredFrom, worlds[0]?.id, histograms.joinMs]);
  for (const part of parts) {
    const first = parts.find((other) => runOf(other) === runOf(part));
    if (first !== part) throw new PlainError(`--merge was given one run twice: ${first?.file} and ${part.file}`);
  }
}

/** One report from those of several generators. Each keeps its own failures, and `limits` hold for the whole. */
export function merge(parts: GeneratorReport[], limits: FlagLimits, flags: string): Findings {
  refuseTwins(parts);
  const starts = parts.map(({ measuredFrom }) => Date.parse(measuredFrom) / 1000);
  const ends = parts.map(({ seconds }, at) => starts[at] + seconds);
  const seconds = Math.max(...ends) - Math.min(...starts);
  const together = Math.max(0, Math.min(...ends) - Math.max(...starts));
  const report = mergeReports(parts, Math.round(1000 * Math.min(...starts)), seconds);

  const fromEach = (name: 'failures' | 'doubts'): string[] =>
    parts.flatMap((part) => part[name].map((text) => `${part.file}: ${text}`));
  const doubts = fromEach('doubts');
  if (together < MIN_OVERLAP * seconds)
    doubts.push(
      `The generators measured together for ${toTenths(together)} of ${report.seconds} s, by their clocks. Start them together.`,
    );
  const [first, ...others] = parts.map(({ serverProcesses }) => serverProcesses).filter(({ length }) => length > 0);
  if (others.some((ids) => !ids.some((id) => first.includes(id))))
    doubts.push('The generators tested different servers.');

  const results = checkLimits(report, limitsOfFlags(limits, report));
  const limitResults = [
    ...parts.flatMap(({ file, limitResults }) => limitResults.map((each) => ({ ...each, file }))),
    ...results,
  ];
  return {
    startedAt: parts.map(({ startedAt }) => startedAt).sort()[0],
    ...byName(['target', 'version'], (name) => distinct(parts.map((part) => part[name])).join(', ')),
    ...{ flags, limits, limitResults, doubts },
    failures: [...fromEach('failures'), ...missesOf(results)],
    notes: notesOf(report, limitResults),
    ...report,
  };
}
