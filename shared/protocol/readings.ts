/** The last bucket of a histogram of times has no upper bound, and goes by this one. */
export const OVERFLOW_MS = 10_000;

/** What one process of a server has done since it started. */
export interface ProcessReading {
  /** New at each start. */
  id: string;
  uptimeSeconds: number;
  cpuSeconds: number;
  rssBytes: number;
  players: number;
  /** These two are by each bucket's upper bound in milliseconds. */
  tickCounts: Record<string, number>;
  loopDelayCounts: Record<string, number>;
}

export interface ServerReading {
  processes: ProcessReading[];
  /** How many more did not answer. */
  silent: number;
}
