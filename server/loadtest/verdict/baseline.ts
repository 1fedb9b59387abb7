import { z } from 'zod';
import type { Settings } from '../figures/figures.ts';
import { stagesSchema, stagesText } from '../plan.ts';
import { readSavedReport } from './saved-report.ts';

const figure = z.number().min(0).nullable();
const times = z.object({ p50: figure, p99: figure });
/** A report from an earlier version lacks whatever is optional here. */
const baselineSchema = z.object({
  scenario: z.string(),
  players: z.number(),
  perWorld: z.number(),
  seed: z.number().default(0),
  latency: z.number(),
  jitter: z.number().default(0),
  stall: z.number().default(0),
  arrivalRate: z.number().nullable().default(null),
  stages: stagesSchema.nullable().default(null),
  enemies: z.number().optional(),
  dug: z.number().optional(),
  tickMs: times,
  inputAckMs: times,
  joinMs: times.default({ p50: null, p99: null }),
  downBytesPerPlayerSecond: figure,
  serverCpuMicrosPerPlayerSecond: figure,
  serverRssBytes: figure,
  toolWasBottleneck: z.boolean().optional(),
  failures: z.array(z.string()).optional(),
  doubts: z.array(z.string()).optional(),
});
export type Baseline = z.output<typeof baselineSchema>;

const SETTINGS: (keyof Settings)[] = [
  ...(['scenario', 'players', 'perWorld', 'seed', 'latency', 'jitter', 'stall'] as const),
  ...(['arrivalRate', 'stages', 'enemies', 'dug'] as const),
];
const TIMES = ['tickMs', 'inputAckMs', 'joinMs'] as const;
const COSTS = ['downBytesPerPlayerSecond', 'serverCpuMicrosPerPlayerSecond', 'serverRssBytes'] as const;
/** The largest ratio between the rounded bounds of neighbouring buckets. */
const ONE_BUCKET = 1.32;

export interface Change {
  figure: string;
  before: number | null;
  now: number | null;
  percent: number | null;
}

export interface Comparison {
  /** The settings in which the two runs differ. */
  unlike: string[];
  changes: Change[];
}

export const readBaseline = (file: string): Baseline => readSavedReport('--baseline', file, baselineSchema);

function settingText(value: Baseline[keyof Settings]): string {
  return Array.isArray(value) ? stagesText(value) : String(value ?? 'not set');
}

export function compare(saved: Baseline, run: Baseline): Comparison {
  const change = (figure: string, before: number | null, now: number | null): Change => {
    const percent = before && now !== null ? Math.round((100 * (now - before)) / before) : null;
    return { figure, before, now, percent };
  };
  const differs = (name: keyof Settings): boolean =>
    saved[name] !== undefined && settingText(saved[name]) !== settingText(run[name]);
  return {
    unlike: SETTINGS.filter(differs).map((name) => `${name} was ${settingText(saved[name])}`),
    changes: [
      ...TIMES.flatMap((name) =>
        (['p50', 'p99'] as const).map((p) => change(`${name}.${p}`, saved[name][p], run[name][p])),
      ),
      ...COSTS.map((name) => change(name, saved[name], run[name])),
    ],
  };
}

/** Why the comparison may say little. */
export function baselineDoubts(
  { toolWasBottleneck, failures = [], doubts = [] }: Baseline,
  { unlike }: Comparison,
): string[] {
  const spoilt = toolWasBottleneck
    ? [
        "The tool was the bottleneck in the baseline's run, so its times are too high, and a regression can hide behind them.",
      ]
    : doubts.filter((doubt) => !doubt.includes('baseline')).map((doubt) => `In the baseline's run: ${doubt}`);
  const ownFailures = failures.filter((failure) => !failure.includes('baseline'));
  return [
    ...spoilt,
    ...(ownFailures.length > 0 ? [`The baseline's run failed: ${ownFailures.join('; ')}.`] : []),
    ...(unlike.length > 0 ? [`The baseline is of another load: ${unlike.join(', ')}.`] : []),
  ];
}

/** Whether a tick time has moved by one bucket at most, which may be no real change. */
export function isWithinBucket({ figure, before, now }: Change): boolean {
  return figure.startsWith('tickMs') && !!before && !!now && Math.max(now / before, before / now) <= ONE_BUCKET;
}

export function regressionsOf({ changes }: Comparison, maxPercent: number): string[] {
  return changes.flatMap((change) => {
    const { figure, before, now, percent } = change;
    if (before !== null && now === null) return [`${figure} is in the baseline, but has no samples`];
    return (percent ?? 0) > maxPercent && !isWithinBucket(change) ? [`${figure} is ${percent}% over the baseline`] : [];
  });
}
