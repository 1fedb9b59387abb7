import type { Logger } from 'pino';
import type { Metrics } from '../metrics.ts';
import type { Ticker } from '../runner/ticker.ts';

/** What all the rooms of a process share. */
export interface RoomHost {
  contentHash: string;
  ticker: Ticker;
  metrics: Metrics;
  log: Logger;
  /** Its name in a cluster. */
  node?: string;
  /** Set while it counts down to a stop, in milliseconds since 1970. */
  stopsAtMs?: number;
  /** Whether the process may take one more player. */
  hasFreeSeat(): boolean;
}
