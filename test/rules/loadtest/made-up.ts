import { figuresOf } from '../../../server/loadtest/figures/figures.ts';
import { emptyTally } from '../../../server/loadtest/figures/tally.ts';

export const LIMITS = { tickMs: 25, inputAckMs: 100 };

/** A healthy run, but for `changes`. */
export function reportWith(changes = {}) {
  const players = changes.players ?? 8;
  const figures = {
    ...figuresOf(emptyTally(), { players, seconds: 1 }),
    tickMs: { p50: 1.1, p99: 4.7 },
    inputAckMs: { p50: 30, p99: 55 },
    downBytesPerPlayerSecond: 900,
    serverCpuMicrosPerPlayerSecond: 2000,
    serverCpuPercent: 12,
    serverRssBytes: 100e6,
  };
  return {
    ...{ scenario: 'mixed', players, perWorld: 8, seed: 0, latency: 0, jitter: 0, stall: 0, arrivalRate: null },
    ...{ joined: players, errors: 0, errorMessages: [], audits: 9, desyncs: 0, desyncParts: {}, tilesDug: 40 },
    ...{ reconnects: 0, joinBytes: 3000, joinMs: { p50: 40, p99: 80 }, reconnectMs: { p50: null, p99: null } },
    ...{ seconds: 2, ...figures, toolWasBottleneck: false, worlds: [] },
    timeline: [1, 2].map((second) => ({ second, joined: players, ...figures })),
    ...changes,
  };
}

export const resultWith = (changes) => ({
  ...{ startedAt: '2026-01-02T03:04:05Z', target: 'http://127.0.0.1:2567/', version: '1.2.3', flags: '--seed 7' },
  ...{ limits: LIMITS, failures: [], ...reportWith(changes) },
});
