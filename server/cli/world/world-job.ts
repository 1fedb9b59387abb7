import type { WorldActContext } from '../../admin/worlds.ts';

export interface WorldFlags {
  data: string;
  databaseUrl?: string;
  content?: string[];
  publicUrl?: string;
  all?: boolean;
  json?: boolean;
}

export interface JobContext extends WorldActContext {
  flags: WorldFlags;
}

export interface Report {
  /** The result for `--json`. Undefined if there is only a fault to report. */
  value: unknown;
  lines: string | string[];
  hasFailed?: boolean;
  /** A problem that was found besides the result. */
  fault?: string;
}
