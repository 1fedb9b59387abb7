import type { LoadReport } from '../figures/figures.ts';
import type { Ramp } from '../ramp.ts';
import type { Comparison } from './baseline.ts';
import type { Limits } from './limits.ts';

/** All that `--json` prints. */
export interface Result extends LoadReport, Partial<Ramp> {
  startedAt: string;
  target: string;
  version: string;
  flags: string;
  limits: Limits;
  failures: string[];
  baseline?: Comparison;
  /** Where the tool's own server kept the worlds. */
  data?: string;
}

export function exitCodeOf({ limitedBy, maxPlayers, failures, errors, steps = [] }: Result): number {
  // When no step passed, the failures are those of the step that the tool spoilt.
  const isSpoilt =
    maxPlayers === 0 && errors === 0 && failures.every((failure) => steps.at(-1)?.failures.includes(failure));
  if (limitedBy === 'tool' && (failures.length === 0 || isSpoilt)) return 2;
  return Number(failures.length > 0);
}
