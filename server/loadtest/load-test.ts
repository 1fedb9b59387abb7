import { version } from '../../package.json';
import type { Endpoint } from '../../shared/protocol/api-client.ts';
import type { LoadReport } from './figures/figures.ts';
import { type OwnServer, startOwnServer } from './own-server.ts';
import type { Plan } from './plan.ts';
import { ramp } from './ramp.ts';
import { runLoad, type Watcher } from './run.ts';
import { loadScenario } from './scenarios/load-scenario.ts';
import { compare, readBaseline, regressionsOf } from './verdict/baseline.ts';
import { failuresOf, type Limits } from './verdict/limits.ts';
import type { Result } from './verdict/result.ts';

export interface LoadTest {
  plan: Plan;
  limits: Limits;
  /** Without one, it starts its own. */
  server?: Endpoint;
  isRamp: boolean;
  baselineFile?: string;
  maxRegressionPercent?: number;
  /** As the report names them. */
  flags: string;
}

/** A run or a ramp, with its verdict. */
export async function loadTest(test: LoadTest, watcher: Watcher): Promise<Result> {
  const { plan, limits, flags, maxRegressionPercent = Infinity } = test;
  const startedAt = `${new Date().toISOString().slice(0, 19)}Z`;
  // A mistake in either file shows before any server is started.
  const saved = test.baselineFile === undefined ? undefined : readBaseline(test.baselineFile);
  await loadScenario(plan.scenario);

  const server: Endpoint & Partial<OwnServer> = test.server ?? (await startOwnServer({ keepsData: plan.keep }));
  const { url, adminToken } = server;
  const runWith = (players: number): Promise<LoadReport> => runLoad({ url, adminToken }, { ...plan, players }, watcher);
  const running: Promise<LoadReport & { faults?: string[] }> = test.isRamp
    ? ramp(runWith, plan, limits, watcher.signal)
    : runWith(plan.players);
  const { faults = [], ...report } = await running.finally(() => server.stop?.());

  const baseline = saved && compare(saved, report);
  const regressions = baseline ? regressionsOf(baseline, maxRegressionPercent) : [];
  const interruption = watcher.signal?.aborted ? ['interrupted'] : [];
  // A URL may hold a password.
  const { origin, pathname } = new URL(url);
  return {
    ...{ startedAt, target: test.server ? origin + pathname : 'a server of its own', version, flags, limits },
    ...report,
    failures: [...new Set([...failuresOf(report, limits), ...faults, ...regressions, ...interruption])],
    baseline,
    data: plan.keep ? server.data : undefined,
  };
}
