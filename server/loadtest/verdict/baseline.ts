import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, PlainError } from '../../plain-error.ts';

const spread = z.object({ p50: z.number().nullable(), p99: z.number().nullable() });
const savedRunSchema = z.object({
  scenario: z.string(),
  players: z.number(),
  perWorld: z.number(),
  seed: z.number().default(0),
  latency: z.number(),
  jitter: z.number().default(0),
  stall: z.number().default(0),
  arrivalRate: z.number().nullable().default(null),
  tickMs: spread,
  inputAckMs: spread,
  joinMs: spread.default({ p50: null, p99: null }),
  downBytesPerPlayerSecond: z.number(),
  serverCpuMicrosPerPlayerSecond: z.number(),
  serverRssBytes: z.number(),
});
export type SavedRun = z.output<typeof savedRunSchema>;

const SETTINGS = ['scenario', 'players', 'perWorld', 'seed', 'latency', 'jitter', 'stall', 'arrivalRate'] as const;
const TIMES = ['tickMs', 'inputAckMs', 'joinMs'] as const;
const COSTS = ['downBytesPerPlayerSecond', 'serverCpuMicrosPerPlayerSecond', 'serverRssBytes'] as const;
/** Neighbouring buckets, as they are rounded, are at most this far apart. */
const ONE_BUCKET = 1.32;

export interface Comparison {
  /** The settings in which the two runs differ. */
  unlike: string[];
  changes: { figure: string; before: number | null; now: number | null; percent: number | null }[];
}

export function readBaseline(file: string): SavedRun {
  try {
    return savedRunSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    const isUnread = !(error instanceof z.ZodError || error instanceof SyntaxError);
    throw new PlainError(
      `--baseline ${file} ${isUnread ? `cannot be read: ${messageOf(error)}` : 'is not the output of loadtest --json'}`,
    );
  }
}

export function compare(saved: SavedRun, run: SavedRun): Comparison {
  const change = (figure: string, before: number | null, now: number | null): Comparison['changes'][number] => {
    const percent = before && now !== null ? Math.round((100 * (now - before)) / before) : null;
    return { figure, before, now, percent };
  };
  return {
    unlike: SETTINGS.filter((name) => saved[name] !== run[name]).map(
      (name) => `${name} was ${saved[name] ?? 'not set'}`,
    ),
    changes: [
      ...TIMES.flatMap((name) =>
        (['p50', 'p99'] as const).map((p) => change(`${name}.${p}`, saved[name][p], run[name][p])),
      ),
      ...COSTS.map((name) => change(name, saved[name], run[name])),
    ],
  };
}

/** A tick time in the next bucket may be no longer at all. */
export function isWithinBucket({ figure, before, now }: Comparison['changes'][number]): boolean {
  return figure.startsWith('tickMs') && !!before && !!now && Math.max(now / before, before / now) <= ONE_BUCKET;
}

export function regressionsOf({ changes }: Comparison, maxPercent: number): string[] {
  return changes
    .filter((change) => (change.percent ?? 0) > maxPercent && !isWithinBucket(change))
    .map(({ figure, percent }) => `${figure} is ${percent}% over the baseline`);
}
