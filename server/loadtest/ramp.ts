import type { LoadReport } from './figures/figures.ts';
import { SERVER_SILENT, type Watcher } from './measure.ts';
import type { Plan } from './plan.ts';
import { SCENARIO_ERROR } from './scenarios/scenario.ts';
import { desyncsText, failuresOf, hasCertainFailure, type Limit } from './verdict/limits.ts';

export interface RampStep
  extends Pick<LoadReport, 'players' | 'toolWasBottleneck' | 'tickMs' | 'inputAckMs' | 'serverCpuPercent'> {
  /** Empty if the step stayed within the limits. */
  failures: string[];
}

export interface Ramp {
  maxPlayers: number;
  /**
   * What ended the ramp. Unless it is `server`, the server may hold more than `maxPlayers`. `players`: the ramp reached
   * the most that were asked for.
   */
  limitedBy: 'server' | 'tool' | 'players' | 'interruption' | 'scenario';
  steps: RampStep[];
}

const scenarioErrorsOf = ({ errorMessages }: LoadReport): string[] =>
  errorMessages.filter((message) => message.startsWith(SCENARIO_ERROR));

function blameFor(report: LoadReport, limits: Limit[]): Ramp['limitedBy'] {
  if (scenarioErrorsOf(report).length > 0) return 'scenario';
  const isCertain = hasCertainFailure(report, limits) || report.errorMessages.includes(SERVER_SILENT);
  return report.toolWasBottleneck && !isCertain ? 'tool' : 'server';
}

/**
 * Doubles the players until a run fails or `plan.players` is reached, then bisects to within a tenth. The report is of
 * the largest run within the limits, or of the smallest if none was. `faults` are the failures that no load excuses.
 */
export async function ramp(
  runWith: (players: number) => Promise<LoadReport>,
  plan: Pick<Plan, 'players' | 'perWorld'>,
  limits: Limit[],
  { signal, onProgress }: Watcher = {},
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
    onProgress?.(`${players} players: ${failures.join('; ') || 'kept the limits'}`, true);
    faults.push(...scenarioErrorsOf(report), ...(report.desyncs > 0 ? [desyncsText(report)] : []));
    if (failures.length === 0) good = players;
    // Each failing run has fewer players than the last, so the latest one bounds the answer.
    else [bad, limitedBy] = [players, signal?.aborted ? 'interruption' : blameFor(report, limits)];
    if (best === undefined || failures.length === 0 || good === 0) best = report;
    players =
      bad === Infinity
        ? Math.min(plan.players, 2 * good)
        : Math.floor((good + bad) / 2 / plan.perWorld) * plan.perWorld;
    const canGoOn = !signal?.aborted && !failures.includes(SERVER_SILENT) && limitedBy !== 'scenario';
    if (canGoOn && players > good && bad - good > good / 10) continue;
    const wasToolLate = best.toolWasBottleneck || limitedBy === 'tool';
    return { ...best, toolWasBottleneck: wasToolLate, maxPlayers: good, limitedBy, steps, faults };
  }
}
