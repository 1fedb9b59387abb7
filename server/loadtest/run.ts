import { callApi, type Endpoint } from '../../shared/protocol/api-client.ts';
import { messageOf, PlainError } from '../plain-error.ts';
import {
  botFiguresOf,
  checksOf,
  DISTRIBUTIONS,
  histogramPerBot,
  type LoadReport,
  PER_BOT,
  type Settings,
  toTenths,
} from './figures/figures.ts';
import { byName, percentiles, sum, totalOf } from './figures/histogram.ts';
import { serverFiguresOf } from './figures/server-figures.ts';
import { sumOf } from './figures/tally.ts';
import { type Measurement, measure, type Watcher } from './measure.ts';
import type { InvitedWorld, Plan } from './plan.ts';
import { loadScenario } from './scenarios/load-scenario.ts';
import type { Scenario } from './scenarios/scenario.ts';
import { wasToolBottleneck } from './verdict/trust.ts';
import type { TestWorld } from './workers/messages.ts';
import { Workers } from './workers/workers.ts';

/** Keeps the worlds of one seed apart from those of the next. */
const WORLDS_PER_SEED = 20_000;
const MAX_ERROR_MESSAGES = 10;

function createWorld(server: Endpoint, plan: Plan, { options }: Scenario, index: number): Promise<InvitedWorld> {
  return callApi(server, 'admin/create', {
    name: `Load test ${index + 1}`,
    seed: (plan.seed ?? 0) * WORLDS_PER_SEED + index,
    options: { ...options, maxPlayers: plan.perWorld },
    keep: plan.keep,
  }).catch((error) => {
    const hint = error.code === 'not-found' ? ' Start the server with --admin-token, or test it with --invite.' : '';
    throw new PlainError(`cannot create a test world: ${messageOf(error)}${hint}`);
  });
}

function settingsOf(plan: Plan): Settings {
  const { scenario, players, perWorld, seed = 0, latency, jitter = 0, stall = 0, enemies, dug } = plan;
  const { arrivalRate = null, stages = null } = plan;
  return { scenario, players, perWorld, seed, latency, jitter, stall, arrivalRate, stages, enemies, dug };
}

/** Rates and the bots' distributions cover the measured time. Counts and the times of joining cover the whole run. */
export function reportOf(
  plan: Plan,
  worlds: string[],
  { totals, errors }: Pick<Workers, 'totals' | 'errors'>,
  { from, seconds, tallies, playerSeconds, ticks, serverUse, timeline }: Measurement,
): LoadReport {
  const [whole, measured] = [sumOf(totals), sumOf(tallies)];
  const { joined, audits, desyncs, desyncParts, tilesDug, reconnects, joinBytes, actions, refusals, counters } = whole;
  const histograms = {
    ...{ inputAckMs: measured.inputAckMs, toolLateMs: measured.toolLateMs },
    ...{ joinMs: whole.joinMs, reconnectMs: whole.reconnectMs },
    ...byName(PER_BOT, (name) => histogramPerBot(measured, name)),
  };
  return {
    ...settingsOf(plan),
    measuredFrom: from.toISOString(),
    seconds: toTenths(seconds),
    meanPlayers: seconds > 0 ? toTenths(sum(playerSeconds) / seconds) : 0,
    errors: errors.length + totalOf(whole.errors),
    errorMessages: [...new Set([...errors, ...Object.keys(whole.errors)])].slice(0, MAX_ERROR_MESSAGES),
    ...{ joined, audits, desyncs, desyncParts, tilesDug, reconnects, joinBytes, actions, refusals, counters },
    checks: checksOf(whole.passedChecks, whole.failedChecks),
    ...botFiguresOf(measured, sum(playerSeconds)),
    ...byName(DISTRIBUTIONS, (name) => percentiles(histograms[name])),
    ...serverFiguresOf(serverUse),
    serverProcesses: serverUse.processes,
    serverWasPartlyRead: serverUse.isPartial,
    toolWasBottleneck: wasToolBottleneck(whole, measured, seconds),
    worlds: totals.map(({ joined, errors, desyncs, tilesDug }, index) => ({
      ...{ id: worlds[index], index, joined, errors: totalOf(errors), desyncs, tilesDug },
      tickMs: percentiles(ticks[index]),
      ...botFiguresOf(tallies[index], playerSeconds[index]),
    })),
    timeline,
    histograms,
  };
}

/** One run: makes its worlds, fills them with bots, measures, and removes them. It reports even if the server dies. */
export async function runLoad(server: Endpoint, plan: Plan, watcher: Watcher = {}): Promise<LoadReport> {
  const scenario = await loadScenario(plan.scenario);
  const admin = plan.invited === undefined ? server : undefined;
  const worlds: TestWorld[] = [];
  try {
    for (let index = 0; index * plan.perWorld < plan.players && !watcher.signal?.aborted; index++) {
      const world = plan.invited?.[index] ?? (await createWorld(server, plan, scenario, index));
      worlds.push({ ...world, index, players: Math.min(plan.perWorld, plan.players - index * plan.perWorld) });
    }
    const ids = worlds.map(({ world }) => world);
    const workers = new Workers({ server, plan, worlds });
    const measurement = await measure(admin, plan, ids, workers, watcher).finally(() => workers.stop());
    return reportOf(plan, ids, workers, measurement);
  } finally {
    // What cannot be deleted now expires on the server.
    if (admin && !plan.keep)
      await Promise.allSettled(worlds.map(({ world }) => callApi(admin, 'admin/delete', { world })));
  }
}
