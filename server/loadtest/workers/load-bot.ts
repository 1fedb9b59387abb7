import { isDeepStrictEqual } from 'node:util';
import type { GameView } from '../../../shared/game/view.ts';
import type { Endpoint } from '../../../shared/protocol/api-client.ts';
import { idleInput } from '../../../shared/protocol/input.ts';
import { hash, Random } from '../../../shared/worldgen/random.ts';
import type { Controls } from '../../bots/behaviour.ts';
import { Bot } from '../../bots/bot.ts';
import { addTo, record } from '../figures/histogram.ts';
import { addExperience, recordLateness, type Tally } from '../figures/tally.ts';
import { pause } from '../pause.ts';
import { type Plan, worstDelayMs } from '../plan.ts';
import type { Scenario } from '../scenarios/scenario.ts';
import { ExperienceMeter, sightOf } from './experience-meter.ts';
import type { TestWorld } from './messages.ts';
import { tap } from './network.ts';
import { Script } from './script.ts';

/** The mean time between a bot's audits. They are rare, since they cost the server time that real players never do. */
const AUDIT_EVERY_MS = 4000;
const FIRST_AUDIT_MS = 1000;
const CHURN_EVERY_MS = 8000;
/** Time for the digs that are on their way to be confirmed, and counted, before a bot leaves. */
const SETTLE_MS = 300;

/** What the bots of one world share. */
export interface BotWorld {
  readonly server: Endpoint;
  readonly plan: Plan;
  readonly scenario: Scenario;
  readonly home: TestWorld;
  readonly stopping: AbortSignal;
  /** Replaced each time that it is reported. */
  tally: Tally;
}

/** One player of a run, across all its connections, and what is measured of it. */
export class LoadBot {
  /** True from the bot's arrival until the schedule sends it away, whatever its connection does meanwhile. */
  isPresent = false;
  private bot!: Bot;
  private script?: Script;
  private readonly meter = new ExperienceMeter();
  private readonly random: Random;
  private isDropMeant = false;
  /** Each connection begins with one input at rest, which must not pass for a sample of play. */
  private hasPlayed = false;

  /** `number` counts through the whole run, from 0. */
  constructor(
    private readonly world: BotWorld,
    readonly number: number,
  ) {
    this.random = new Random(hash(world.plan.seed ?? 0, number, 1));
  }

  get view(): GameView {
    return this.bot.view;
  }

  async arrive(): Promise<void> {
    const isNew = this.bot === undefined;
    await this.connect(isNew ? 'joinMs' : 'reconnectMs');
    this.world.tally.joined += Number(isNew);
    this.world.tally.present++;
    this.isPresent = true;
  }

  /** Plays until `untilMs`, on the clock of `performance.now`, or the end of the run, and then leaves. */
  async play(untilMs: number): Promise<void> {
    const { world, random } = this;
    const { plan, home, scenario, stopping } = world;
    this.script ??= new Script(scenario, hash(plan.seed ?? 0, home.index, this.view.me.id), home.players, world);
    const wait = async (waitMs: number): Promise<boolean> => {
      const leftMs = untilMs - performance.now();
      return (await pause(Math.min(waitMs, leftMs), stopping)) && waitMs < leftMs;
    };
    try {
      this.followScript();
      for (let waitMs = FIRST_AUDIT_MS; await wait(waitMs * (0.5 + random.next())); waitMs = AUDIT_EVERY_MS) {
        await this.audit();
        const churns = scenario.churns && random.next() < AUDIT_EVERY_MS / CHURN_EVERY_MS;
        if (churns && this.bot.session.link.state === 'open' && !(await this.churn(wait))) return;
      }
      this.bot.behaviour = undefined;
      await pause(SETTLE_MS + worstDelayMs(plan));
      await this.leave();
    } finally {
      this.isPresent = false;
      world.tally.present--;
    }
  }

  /** Call once, after its last visit. */
  end(): void {
    this.script?.end(this.view);
  }

  private followScript(): void {
    const { bot, world } = this;
    const controls: Controls = {
      input: bot.session.input,
      act(action) {
        world.tally.actions++;
        bot.session.act(action);
      },
    };
    bot.behaviour = (view) => {
      this.script?.think(view, controls);
      this.hasPlayed ||= !isDeepStrictEqual(controls.input, idleInput());
    };
  }

  /** Drops its socket, or leaves and comes back. False if its time ran out while it was away. */
  private async churn(wait: (waitMs: number) => Promise<boolean>): Promise<boolean> {
    this.isDropMeant = this.random.next() < 0.5;
    if (this.isDropMeant) this.bot.session.drop();
    else {
      await this.leave();
      if (!(await wait(this.random.next() * CHURN_EVERY_MS))) return false;
      await this.connect('reconnectMs');
      this.followScript();
    }
    return true;
  }

  private async leave(): Promise<void> {
    await this.bot.leave();
    this.meter.rest();
  }

  private async connect(timing: 'joinMs' | 'reconnectMs'): Promise<void> {
    const { world } = this;
    const startMs = performance.now();
    let joinBytes = 0;
    let bot: Bot | undefined;
    const onFrame = (bytes: number): void => {
      if (bot === undefined) joinBytes += bytes;
      else {
        world.tally.downBytes += bytes;
        this.feel(bot);
      }
    };
    bot = await Bot.join(world.server, {
      world: world.home.world,
      invite: world.home.invite,
      key: this.bot?.key,
      onSocket: (socket) => tap(socket, world.plan, this.random, onFrame),
      onAck: (milliseconds) => {
        if (this.hasPlayed) record(world.tally.inputAckMs, milliseconds);
      },
      onTick: (lateMs) => {
        if (bot === undefined) return;
        recordLateness(world.tally, lateMs);
        world.tally.botTicks++;
        world.tally.enemiesSeen += bot.view.enemies.size;
        this.feel(bot);
      },
    });
    this.bot = bot;
    record(world.tally[timing], performance.now() - startMs);
    world.tally.reconnects += Number(timing === 'reconnectMs');
    world.tally.joinBytes = Math.max(world.tally.joinBytes, joinBytes);
    bot.session.onEvent((event) => {
      if (event.type === 'mined') world.tally.tilesDug++;
      if (event.type === 'refused') addTo(world.tally.refusals, event.reason);
      this.script?.hear(event);
    });
    this.watchConnection(bot);
  }

  private feel({ session }: Bot): void {
    if (this.isDropMeant || session.link.state === 'closed') this.meter.rest();
    else addExperience(this.world.tally, this.number, this.meter.look(sightOf(session)));
  }

  private watchConnection({ session }: Bot): void {
    let lostAtMs: number | undefined;
    session.onLink((link) => {
      const { tally } = this.world;
      if (link.state === 'open') {
        tally.reconnects++;
        if (lostAtMs !== undefined) record(tally.reconnectMs, performance.now() - lostAtMs);
        this.isDropMeant = false;
      } else if (link.state === 'closed' && link.why !== 'left') addTo(tally.errors, link.message);
      else if (link.state === 'reconnecting' && !(this.isDropMeant && lostAtMs === undefined))
        addTo(tally.errors, `a connection was lost (${link.why})`);
      lostAtMs = link.state === 'reconnecting' ? (lostAtMs ?? performance.now()) : undefined;
      if (link.state === 'closed') this.isDropMeant = false;
    });
  }

  private async audit(): Promise<void> {
    const parts = await this.bot.session.differences();
    if (parts === undefined) return;
    const { tally } = this.world;
    tally.audits++;
    tally.desyncs += Number(parts.length > 0);
    for (const part of parts) addTo(tally.desyncParts, part);
  }
}
