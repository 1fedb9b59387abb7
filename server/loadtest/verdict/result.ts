import type { LoadReport } from '../figures/figures.ts';
import type { Ramp } from '../ramp.ts';
import { type Baseline, baselineDoubts, type Comparison, compare, regressionsOf } from './baseline.ts';
import type { FlagLimits, LimitResult } from './limits.ts';

/** A report, and what was found in it. */
export interface Findings extends LoadReport, Partial<Ramp> {
  startedAt: string;
  target: string;
  version: string;
  flags: string;
  limits: FlagLimits;
  /** In a merged report, `file` names the generator that a limit was set for. */
  limitResults: (LimitResult & { file?: string })[];
  failures: string[];
  /** Why the figures should not be trusted. */
  doubts: string[];
  notes: string[];
  /** Where the tool's own server kept the worlds. */
  data?: string;
}

/** All that `--json` prints. */
export interface Result extends Findings {
  outcome: 'failed' | 'inconclusive' | 'unjudged' | 'passed';
  baseline?: Comparison;
}

export interface BaselineCheck {
  saved: Baseline;
  maxRegressionPercent?: number;
}

/** Gives the verdict. A run passes only if it had limits or a baseline to meet, and can be trusted. */
export function conclude(findings: Findings, check?: BaselineCheck): Result {
  const [failures, doubts] = [[...findings.failures], [...findings.doubts]];
  const baseline = check && compare(check.saved, findings);
  if (check && baseline) doubts.push(...baselineDoubts(check.saved, baseline));
  const maxPercent = check?.maxRegressionPercent;
  if (baseline && maxPercent !== undefined) failures.push(...regressionsOf(baseline, maxPercent));
  const isJudged = findings.limitResults.length > 0 || maxPercent !== undefined;
  const unfailed = doubts.length > 0 ? 'inconclusive' : isJudged ? 'passed' : 'unjudged';
  const outcome = failures.length > 0 ? 'failed' : unfailed;
  return { outcome, ...findings, failures: [...new Set(failures)], doubts, baseline };
}

export function exitCodeOf({ limitedBy, maxPlayers, failures, errors, steps = [] }: Result): number {
  // If no step of a ramp passed, the failures may be those of a step in which the load generator was the bottleneck.
  const isSpoilt =
    maxPlayers === 0 && errors === 0 && failures.every((failure) => steps.at(-1)?.failures.includes(failure));
  if (limitedBy === 'tool' && (failures.length === 0 || isSpoilt)) return 2;
  return Number(failures.length > 0);
}
