// The main file of a process of bots. `Workers` starts it and talks to it.
import { setMaxListeners } from 'node:events';
import { TICK_MS } from '../../../shared/game/time.ts';
import { emptyTally, recordLateness, type Tally } from '../figures/tally.ts';
import { loadScenario } from '../scenarios/load-scenario.ts';
import { LoadCrew } from './load-crew.ts';
import type { Assignment, FromWorker, ToWorker } from './messages.ts';

const REPORT_EVERY_MS = 250;

let phase: FromWorker['phase'] = 'loading';
const crews: LoadCrew[] = [];
const stopping = new AbortController();
setMaxListeners(0, stopping.signal);

function report(then?: () => void): void {
  const tallies = crews.map(({ world }): [number, Tally] => [world.home.index, world.tally]);
  process.send?.({ tallies, phase } satisfies FromWorker, () => then?.());
  for (const { world } of crews) world.tally = emptyTally();
}

async function load({ server, plan, worlds }: Assignment): Promise<void> {
  const scenario = await loadScenario(plan.scenario);
  const shared = { server, plan, scenario, stopping: stopping.signal };
  crews.push(...worlds.map((home) => new LoadCrew({ ...shared, home, tally: emptyTally() })));
  for (const crew of crews) if (!stopping.signal.aborted) await crew.prepare();
  if (phase === 'loading') phase = 'joining';
  report();
  setInterval(report, REPORT_EVERY_MS);
}

/** Each bot times its own ticks too, but a starved process may never get a bot in. */
function watchLateness(): void {
  const dueMs = performance.now() + TICK_MS;
  setTimeout(() => {
    recordLateness(crews[0].world.tally, performance.now() - dueMs);
    watchLateness();
  }, TICK_MS);
}

async function start(): Promise<void> {
  const startMs = performance.now();
  watchLateness();
  if (crews[0].world.plan.arrivalRate !== undefined) await Promise.all(crews.map((crew) => crew.start(startMs)));
  else for (const crew of crews) if (!stopping.signal.aborted) await crew.start(startMs);
  if (phase === 'joining') phase = 'playing';
}

async function stop(): Promise<void> {
  stopping.abort();
  await Promise.all(crews.map((crew) => crew.finish()));
  phase = 'done';
  report(() => process.exit());
}

process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group. Ignore it, and let the parent process wind things down.
process.on('SIGINT', () => {});
process.on('message', (message: ToWorker) => {
  if (message === 'start') return start();
  return message === 'stop' ? stop() : load(message);
});
