import { noUse } from '../../../server/loadtest/figures/server-figures.ts';
import { emptyTally } from '../../../server/loadtest/figures/tally.ts';
import { reportOf } from '../../../server/loadtest/run.ts';
import { checkLimits, failuresOf, limitsOfFlags } from '../../../server/loadtest/verdict/limits.ts';
import { conclude } from '../../../server/loadtest/verdict/result.ts';
import { doubtsOf, notesOf } from '../../../server/loadtest/verdict/trust.ts';

export const LIMITS = limitsOfFlags({ tickMs: 25, inputAckMs: 100 }, { latency: 0 });
export const NO_SAMPLES = { p50: null, p95: null, p99: null, max: null };
export const times = (p50, p99 = p50) => ({ p50, p95: p99, p99, max: p99 });

/** A healthy run of two seconds, but for `changes` to its report and `counted` by its bots. */
export function reportWith(changes = {}, counted = {}) {
  const players = changes.players ?? 8;
  const tally = {
    ...{ ...emptyTally(), joined: players, audits: 9, tilesDug: 40, downBytes: 900 * players * 2, joinBytes: 3000 },
    ...{ inputAckMs: { 30: 60, 55: 40 }, joinMs: { 40: 4, 80: 4 }, toolLateMs: { 1: 100 }, ...counted },
  };
  const serverUse = {
    ...{ ...noUse(), seconds: 2, cpuSeconds: 0.24, playerSeconds: 2 * players, rssBytes: 100e6 },
    ...{ ticks: { 1.1: 60, 4.7: 40 }, processes: ['a'] },
  };
  const plan = { scenario: 'mixed', players, perWorld: 8, latency: 0, enemies: 40, dug: 0 };
  const measured = { from: new Date(0), seconds: 2, tallies: [tally], playerSeconds: [2 * players], ticks: [{}] };
  const report = reportOf(plan, ['w'], { totals: [tally], errors: [] }, { ...measured, serverUse, timeline: [] });
  return { ...report, timeline: [1, 2].map((second) => ({ ...report, second, present: players })), ...changes };
}

/** What the tool makes of a report. */
export function resultOf(report, limits = LIMITS, baseline = undefined) {
  const findings = {
    ...{ startedAt: '2026-01-02T03:04:05Z', target: 'http://127.0.0.1:2567/', version: '1.2.3', flags: '--seed 7' },
    ...{ limits: {}, limitResults: checkLimits(report, limits), notes: notesOf(report, limits) },
    failures: [...failuresOf(report, limits), ...(report.faults ?? [])],
    doubts: doubtsOf(report, { hasBehaviour: true, lacksScene: false }),
    ...report,
  };
  return conclude(findings, baseline);
}

export const resultWith = (changes, limits = LIMITS) => resultOf(reportWith(changes), limits);
