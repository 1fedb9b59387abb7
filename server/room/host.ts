import type { Logger } from 'pino';
import type { Metrics } from '../metrics.ts';
import type { Ticker } from '../runner/ticker.ts';

/** What all the rooms of a process share. */
export interface RoomHost {
  contentHash: string;
  ticker: Ticker;
  metrics: Metrics;
  log: Logger;
  /** The process's name in a cluster. */
  node?: string;
  /** When the process will stop, in milliseconds since 1970. Set only during a countdown. */
  stopsAtMs?: number;
  /** Whether the process may take one more player. */
  hasFreeSeat(): boolean;
}
