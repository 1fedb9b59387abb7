// The counters that a server's processes report to a load test.

/** The label of a time histogram's last bucket, which has no upper bound. */
export const OVERFLOW_MS = 10_000;

/** What one process of a server has done since it started. */
export interface ProcessReading {
  /** Identifies the process, and is new at each start. */
  id: string;
  uptimeSeconds: number;
  cpuSeconds: number;
  rssBytes: number;
  players: number;
  /** This histogram and the next are keyed by each bucket's upper bound in milliseconds. */
  tickCounts: Record<string, number>;
  loopDelayCounts: Record<string, number>;
}

export interface ServerReading {
  processes: ProcessReading[];
  /** How many other processes did not answer. */
  silent: number;
}
