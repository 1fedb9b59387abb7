import type { Endpoint } from '../../shared/protocol/api-client.ts';
import type { Limits, Plan } from './plan.ts';
import { type LoadReport, missedLimits, runLoad, type Watcher } from './run.ts';

export interface RampStep {
  players: number;
  /** Empty if it kept the limits. */
  failures: string[];
  toolWasBottleneck: boolean;
}

export function failuresOf(report: LoadReport, limits?: Limits): string[] {
  return [
    ...report.errorMessages,
    ...(report.joined < report.players ? [`only ${report.joined} of ${report.players} players joined`] : []),
    ...(report.desyncs > 0 ? [`${report.desyncs} desyncs`] : []),
    ...(limits === undefined ? [] : missedLimits(report, limits)),
  ];
}

/**
 * Doubles the players until a run fails or `plan.players` is reached, then halves the gap to within a tenth. The report
 * is of the largest run that kept the limits, or of the smallest if none did.
 */
export async function ramp(
  server: Endpoint,
  plan: Plan,
  limits: Limits,
  watcher: Watcher,
): Promise<LoadReport & { maxPlayers: number; steps: RampStep[] }> {
  const steps: RampStep[] = [];
  let [good, bad] = [0, Infinity];
  let best: LoadReport | undefined;
  for (let players = Math.min(plan.players, 4 * plan.perWorld); ; ) {
    const report = await runLoad(server, { ...plan, players }, watcher);
    const failures = watcher.signal?.aborted ? ['interrupted'] : failuresOf(report, limits);
    steps.push({ players, failures, toolWasBottleneck: report.toolWasBottleneck });
    if (failures.length === 0) good = players;
    else bad = players;
    if (best === undefined || failures.length === 0 || good === 0) best = report;
    players =
      bad === Infinity
        ? Math.min(plan.players, 2 * good)
        : Math.floor((good + bad) / 2 / plan.perWorld) * plan.perWorld;
    const isOver = watcher.signal?.aborted || failures.includes('the server stopped answering');
    if (players <= good || bad - good <= good / 10 || isOver) return { ...best, maxPlayers: good, steps };
  }
}
