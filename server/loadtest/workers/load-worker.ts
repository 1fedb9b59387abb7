import { setMaxListeners } from 'node:events';
import { getPriority, setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { callApi, type Endpoint } from '../../../shared/protocol/api-client.ts';
import { MAX_STAGINGS } from '../../../shared/protocol/limits.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import { hash, Random } from '../../../shared/worldgen/random.ts';
import type { Behaviour } from '../../bots/behaviour.ts';
import { Bot } from '../../bots/bot.ts';
import { messageOf } from '../../plain-error.ts';
import { addTo, count, emptyTally, type Tally } from '../figures/tally.ts';
import { type Plan, worstDelayMs } from '../plan.ts';
import { loadScenario } from '../scenarios/load-scenario.ts';
import type { Scenario } from '../scenarios/scenario.ts';
import { tap } from './network.ts';

export interface TestWorld {
  index: number;
  world: string;
  invite: string;
  players: number;
}

export interface Assignment {
  server: Endpoint;
  plan: Plan;
  worlds: TestWorld[];
}

export interface WorkerReport {
  /** Since the last report, each with its world's index. */
  tallies: [number, Tally][];
  phase: 'joining' | 'playing' | 'done';
}

/** On average. Answering costs the server time that real players never ask of it. */
const AUDIT_EVERY_MS = 4000;
const CHURN_EVERY_MS = 8000;
const RESTAGE_EVERY_MS = 60_000;
const REPORT_EVERY_MS = 250;

let phase: WorkerReport['phase'] = 'joining';
const crews: LoadCrew[] = [];
const lives: Promise<void>[] = [];
const stopping = new AbortController();
setMaxListeners(0, stopping.signal);

const pause = (milliseconds: number): Promise<boolean> =>
  sleep(Math.max(0, milliseconds), true, { signal: stopping.signal }).catch(() => false);

/** The bots of one world. */
class LoadCrew {
  tally = emptyTally();
  private readonly random: Random;

  constructor(
    private readonly server: Endpoint,
    private readonly plan: Plan,
    private readonly scenario: Scenario,
    readonly home: TestWorld,
  ) {
    this.random = new Random(hash(plan.seed ?? 0, home.index, 0));
  }

  /** Resolves once all have joined and the scene is set. Arrivals keep their schedule however slow the server is. */
  async start(firstArrivalMs: number): Promise<void> {
    const { plan, home, scenario } = this;
    const bots: Bot[] = [];
    const arrive = async (place: number): Promise<void> => {
      const dueMs = firstArrivalMs + (1000 * (home.index * plan.perWorld + place)) / (plan.arrivalRate ?? Infinity);
      if (!(await pause(dueMs - performance.now()))) return;
      const bot = await this.join('joinMs');
      this.tally.joined++;
      bots.push(bot);
      if (scenario.stage === undefined) lives.push(this.live(bot).catch(this.fail));
    };
    if (plan.dug > 0) await this.stage([{ type: 'tunnels', tiles: plan.dug }]).catch(this.fail);
    await Promise.all(Array.from({ length: home.players }, (_, place) => arrive(place).catch(this.fail)));
    if (bots.length === 0) return;
    const players = bots.map(({ view }) => view.me.id).sort((a, b) => a - b);
    const setScene = async (part: 'stage' | 'restage'): Promise<void> =>
      this.stage(
        (await scenario[part]?.({ index: home.index, players, view: bots[0].view, enemies: plan.enemies })) ?? [],
      );
    const trySetScene = (part: 'stage' | 'restage'): Promise<void> =>
      setScene(part).catch((error) => this.fail(`the scenario's ${part} failed: ${messageOf(error)}`));
    await trySetScene('stage');
    setInterval(trySetScene, RESTAGE_EVERY_MS, 'restage');
    if (scenario.stage !== undefined) lives.push(...bots.map((bot) => this.live(bot).catch(this.fail)));
  }

  private readonly fail = (error: unknown): void => void this.tally.errors.push(messageOf(error));

  private async stage(stagings: Staging[]): Promise<void> {
    if (!Array.isArray(stagings)) throw new Error('it must return an array');
    const { world } = this.home;
    for (let at = 0; at < stagings.length; at += MAX_STAGINGS / 2)
      await callApi(this.server, 'admin/stage', { world, stagings: stagings.slice(at, at + MAX_STAGINGS / 2) });
  }

  private async join(timing: 'joinMs' | 'reconnectMs', key?: string): Promise<Bot> {
    const startMs = performance.now();
    let bytes = 0;
    let bot: Bot | undefined;
    const onBytes = (more: number): void => {
      if (bot === undefined) bytes += more;
      else this.tally.downBytes += more;
    };
    bot = await Bot.join(this.server, {
      world: this.home.world,
      invite: this.home.invite,
      key,
      onSocket: (socket) => tap(socket, this.plan, this.random, onBytes),
      onAck: (milliseconds) => count(this.tally.ackMs, milliseconds),
      onTick: (lateMs) => {
        count(this.tally.lateMs, lateMs);
        this.tally.botTicks++;
        this.tally.enemiesSeen += bot?.view.enemies.size ?? 0;
      },
    });
    count(this.tally[timing], performance.now() - startMs);
    this.tally.joinBytes = Math.max(this.tally.joinBytes, bytes);
    bot.session.onEvent((event) => {
      if (event.type === 'mined') this.tally.tilesDug++;
    });
    return bot;
  }

  /** A bot whose behaviour throws stands still from then on, and the others play on. */
  private behaviourOf(seed: number): Behaviour {
    let think = this.scenario.behaviour?.(seed, this.home.players);
    if (this.scenario.behaviour !== undefined && typeof think !== 'function')
      throw new Error("the scenario's behaviour must return a function");
    return (view, controls) => {
      try {
        think?.(view, controls);
      } catch (error) {
        think = undefined;
        this.fail(`the scenario's behaviour threw: ${messageOf(error)}`);
      }
    };
  }

  private async audit({ session }: Bot): Promise<void> {
    const parts = await session.differences();
    if (parts === undefined) return;
    this.tally.audits++;
    this.tally.desyncs += Number(parts.length > 0);
    for (const part of parts) addTo(this.tally.desyncParts, part);
  }

  /** One bot's part in the run, from its start to its leaving. */
  private async live(first: Bot): Promise<void> {
    const seed = hash(this.plan.seed ?? 0, this.home.index, first.view.me.id);
    const random = new Random(hash(seed, 1, 0));
    const think = this.behaviourOf(seed);
    let isDropMeant = false;
    let downSinceMs: number | undefined;
    const adopt = (bot: Bot): Bot => {
      bot.behaviour = think;
      bot.session.onLink((link) => {
        if (link.state === 'open') {
          this.tally.reconnects++;
          if (downSinceMs !== undefined) count(this.tally.reconnectMs, performance.now() - downSinceMs);
        } else if (link.state === 'closed' && link.why !== 'left') this.fail(link.message);
        else if (link.state === 'reconnecting' && !isDropMeant) this.fail(`a connection was lost (${link.why})`);
        downSinceMs = link.state === 'reconnecting' ? (downSinceMs ?? performance.now()) : undefined;
        isDropMeant = false;
      });
      return bot;
    };
    let bot = adopt(first);
    for (let waitMs = 1000; await pause(waitMs * (0.5 + random.next())); waitMs = AUDIT_EVERY_MS) {
      await this.audit(bot);
      const isChurning = this.scenario.churns && random.next() < AUDIT_EVERY_MS / CHURN_EVERY_MS;
      if (!isChurning || bot.session.link.state !== 'open') continue;
      isDropMeant = random.next() < 0.5;
      if (isDropMeant) bot.session.drop();
      else {
        await bot.leave();
        if (!(await pause(random.next() * CHURN_EVERY_MS))) return;
        bot = adopt(await this.join('reconnectMs', bot.key));
        this.tally.reconnects++;
      }
    }
    // The digs that are still on their way are confirmed, and counted, before it goes.
    bot.behaviour = undefined;
    await sleep(300 + worstDelayMs(this.plan));
    await bot.leave();
  }
}

function report(then?: () => void): void {
  const tallies = crews.map(({ home, tally }): [number, Tally] => [home.index, tally]);
  process.send?.({ tallies, phase } satisfies WorkerReport, () => then?.());
  for (const crew of crews) crew.tally = emptyTally();
}

async function play({ server, plan, worlds }: Assignment): Promise<void> {
  const scenario = await loadScenario(plan.scenario);
  crews.push(...worlds.map((home) => new LoadCrew(server, plan, scenario, home)));
  setInterval(report, REPORT_EVERY_MS);
  const startMs = performance.now();
  if (plan.arrivalRate !== undefined) await Promise.all(crews.map((crew) => crew.start(startMs)));
  else for (const crew of crews) if (!stopping.signal.aborted) await crew.start(startMs);
  if (phase === 'joining') phase = 'playing';
}

async function stop(): Promise<void> {
  stopping.abort();
  await Promise.all(lives);
  phase = 'done';
  report(() => process.exit());
}

// On the server's own machine, the bots wait for the server and not the other way round. If they then run late, the report says so.
setPriority(Math.max(getPriority(), 10));
process.on('disconnect', () => process.exit());
// Ctrl-C reaches the whole process group, and it is the load test's to wind things down.
process.on('SIGINT', () => {});
process.on('message', (message: Assignment | 'stop') => (message === 'stop' ? stop() : play(message)));
