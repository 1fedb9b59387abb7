import { version } from '../../package.json';
import type { Endpoint } from '../../shared/protocol/api-client.ts';
import type { LoadReport } from './figures/figures.ts';
import type { Watcher } from './measure.ts';
import { type OwnServer, startOwnServer } from './own-server.ts';
import type { Plan } from './plan.ts';
import { type Ramp, ramp } from './ramp.ts';
import { runLoad } from './run.ts';
import type { Scenario } from './scenarios/scenario.ts';
import { checkLimits, type FlagLimits, failuresOf, limitsOfFlags, limitsOfScenario } from './verdict/limits.ts';
import type { Findings } from './verdict/result.ts';
import { doubtsOf, notesOf } from './verdict/trust.ts';

export interface LoadTest {
  plan: Plan;
  scenario: Scenario;
  limits: FlagLimits;
  /** The server to test. Without one, the test starts its own, with the mods in `content`. */
  server?: Endpoint;
  content: string[];
  isRamp: boolean;
  /** The flags as the report shows them. */
  flags: string;
}

/** Does a run or a ramp, and returns its findings. */
export async function loadTest(test: LoadTest, watcher: Watcher): Promise<Findings> {
  const { plan, scenario, flags } = test;
  const startedAt = `${new Date().toISOString().slice(0, 19)}Z`;
  const limits = [...limitsOfFlags(test.limits, plan), ...limitsOfScenario(scenario)];
  const args = test.content.flatMap((folder) => ['--content', folder]);
  const server: Endpoint & Partial<OwnServer> = test.server ?? (await startOwnServer({ keepsData: plan.keep, args }));
  const { url, adminToken } = server;
  // A ramp logs one line for each step.
  const stepWatcher: Watcher = { ...watcher, onProgress: (line) => watcher.onProgress?.(line, false) };
  const running: Promise<LoadReport & Partial<Ramp> & { faults?: string[] }> = test.isRamp
    ? ramp((players) => runLoad({ url, adminToken }, { ...plan, players }, stepWatcher), plan, limits, watcher)
    : runLoad({ url, adminToken }, plan, watcher);
  const { faults = [], ...report } = await running.finally(() => server.stop?.());

  const isInvited = plan.invited !== undefined;
  // The bots of `mixed` can play a game from its start.
  const lacksScene = isInvited && scenario.stage !== undefined && plan.scenario !== 'mixed';
  // A URL may hold a password.
  const { origin, pathname } = new URL(url);
  return {
    ...{ startedAt, target: test.server ? origin + pathname : 'a server of its own', version, flags },
    failures: [...failuresOf(report, limits), ...faults, ...(watcher.signal?.aborted ? ['interrupted'] : [])],
    doubts: doubtsOf(report, { hasBehaviour: scenario.behaviour !== undefined, lacksScene }),
    notes: [
      ...notesOf(report, limits),
      ...(isInvited
        ? ["With an invite there are no figures of the server's, and the bots play the world as it is."]
        : []),
    ],
    limits: test.limits,
    limitResults: checkLimits(report, limits),
    ...report,
    data: plan.keep ? server.data : undefined,
  };
}
