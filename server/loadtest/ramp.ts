import type { LoadReport } from './figures/figures.ts';
import type { Plan } from './plan.ts';
import { SERVER_SILENT } from './run.ts';
import { certainFailuresOf, desyncsText, failuresOf, type Limits } from './verdict/limits.ts';

export interface RampStep
  extends Pick<LoadReport, 'players' | 'toolWasBottleneck' | 'tickMs' | 'inputAckMs' | 'serverCpuPercent'> {
  /** Empty if it kept the limits. */
  failures: string[];
}

export interface Ramp {
  maxPlayers: number;
  /** With any but the server, it may well hold more than `maxPlayers`. `players` is the most that were asked for. */
  limitedBy: 'server' | 'tool' | 'players' | 'interruption';
  steps: RampStep[];
}

function blameFor(report: LoadReport, limits: Limits): Ramp['limitedBy'] {
  const isCertain = certainFailuresOf(report, limits).length > 0 || report.errorMessages.includes(SERVER_SILENT);
  return report.toolWasBottleneck && !isCertain ? 'tool' : 'server';
}

/**
 * Doubles the players until a run fails or `plan.players` is reached, then halves the gap to within a tenth. The report
 * is of the largest run that kept the limits, or of the smallest if none did. `faults` are wrong under any load.
 */
export async function ramp(
  runWith: (players: number) => Promise<LoadReport>,
  plan: Pick<Plan, 'players' | 'perWorld'>,
  limits: Limits,
  signal?: AbortSignal,
): Promise<LoadReport & Ramp & { faults: string[] }> {
  const steps: RampStep[] = [];
  const faults: string[] = [];
  let [good, bad] = [0, Infinity];
  let limitedBy: Ramp['limitedBy'] = 'players';
  let best: LoadReport | undefined;
  for (let players = Math.min(plan.players, 4 * plan.perWorld); ; ) {
    const report = await runWith(players);
    const { toolWasBottleneck, tickMs, inputAckMs, serverCpuPercent } = report;
    const failures = signal?.aborted ? ['interrupted'] : failuresOf(report, limits);
    steps.push({ players, failures, toolWasBottleneck, tickMs, inputAckMs, serverCpuPercent });
    if (report.desyncs > 0) faults.push(desyncsText(report));
    if (failures.length === 0) good = players;
    // Each failure is smaller than the last, so the latest is the one that bounds the answer.
    else [bad, limitedBy] = [players, signal?.aborted ? 'interruption' : blameFor(report, limits)];
    if (best === undefined || failures.length === 0 || good === 0) best = report;
    players =
      bad === Infinity
        ? Math.min(plan.players, 2 * good)
        : Math.floor((good + bad) / 2 / plan.perWorld) * plan.perWorld;
    if (players > good && bad - good > good / 10 && !signal?.aborted && !failures.includes(SERVER_SILENT)) continue;
    const wasToolLate = best.toolWasBottleneck || limitedBy === 'tool';
    return { ...best, toolWasBottleneck: wasToolLate, maxPlayers: good, limitedBy, steps, faults };
  }
}
