import type { Endpoint } from '../../../shared/protocol/api-client.ts';
import type { Tally } from '../figures/tally.ts';
import type { InvitedWorld, Plan } from '../plan.ts';

export interface TestWorld extends InvitedWorld {
  index: number;
  players: number;
}

export interface Assignment {
  server: Endpoint;
  plan: Plan;
  worlds: TestWorld[];
}

/** A worker is sent these three, in this order. All are started together, so that arrivals keep one schedule. */
export type ToWorker = Assignment | 'start' | 'stop';

export interface FromWorker {
  /** The tallies since the worker's last message, each with its world's index. */
  tallies: [number, Tally][];
  phase: 'loading' | 'joining' | 'playing' | 'done';
}
