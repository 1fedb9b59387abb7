import type { Content } from '../../shared/content/schema.ts';
import { MAX_CREW, type WorldOptions } from '../../shared/game/status.ts';
import { TICK_MS } from '../../shared/game/time.ts';
import { Close } from '../../shared/protocol/socket/messages.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { hash, Random } from '../../shared/worldgen/random.ts';
import type { Behaviour } from '../bots/behaviour.ts';
import type { RecordingSink } from '../recording/recorder.ts';
import type { CommandSource } from '../runner/ports.ts';
import type { Command } from '../step/commands.ts';
import { createWorld } from '../step/create.ts';
import { checkWorld } from '../step/invariants.ts';
import type { Turn } from '../step/turn.ts';
import type { World } from '../world/world.ts';
import { BotCrew } from './bot-crew.ts';
import { anyCurse, injectFaults, stagedStart } from './faults.ts';
import { History } from './history.ts';
import { type Attachments, MemoryServer } from './memory/server.ts';
import { Outages } from './outages.ts';
import { RemoteBot } from './remote-bot.ts';
import { Rewinds } from './rewinds.ts';
import { checkStandsEnd } from './stands-end.ts';

/** A world that has not stepped for this long on the simulator's clock never will. */
const STUCK_MS = 120_000;
/** With faults, the run checks that a stand can still be finished after each upheaval, and also this often. */
const TRIAL_TICKS = 1500;

export interface RunOptions {
  seed: number;
  players: number;
  companions: number;
  faults: boolean;
  difficulty: WorldOptions['difficulty'];
  /** Each bot's round trip. With none, bots read the World itself. */
  latencyMs: number;
  recordTo?: RecordingSink;
  behaviourOf(player: number): Behaviour;
  /** Called after each turn, while its changes are still there. */
  onPlayed(world: World, turn: Turn): void;
}

/** One world on an in-memory server, with bots in it. With `faults`, every kind of fault is injected. */
export class Run {
  /** The violations that were found. */
  readonly problems: string[] = [];
  readonly server: MemoryServer;
  readonly outages?: Outages;
  readonly rewinds?: Rewinds;
  reloads = 0;
  /** How often a stand was played to its end in a copy of the world. */
  standTrials = 0;
  private readonly random: Random;
  private readonly crew: BotCrew;
  private readonly remotes: RemoteBot[];
  private history?: History;
  private rewoundTicks = 0;
  private tickBeforeRewind?: number;
  private steppedAtMs = 0;
  private isCheckDue = false;
  private isTrialDue = false;

  constructor(
    private readonly content: Content,
    private readonly options: RunOptions,
  ) {
    const { seed, players, companions, faults, difficulty, latencyMs, behaviourOf } = options;
    this.random = new Random(hash(seed, 51, 0));
    const world = createWorld(content, {
      seed,
      secret: `simulated ${seed}`,
      options: { maxPlayers: MAX_CREW, difficulty, companions },
      legacy: { curse: faults ? anyCurse(content, this.random) : '', cursesOpen: 0 },
    });
    const server = new MemoryServer(world, {
      recordTo: options.recordTo,
      attach: (loaded) => this.attach(loaded),
      beforeReload: (unloaded) => this.beforeReload(unloaded),
    });
    const ids = Array.from({ length: players }, (_, index) => server.addMember(`Bot ${index + 1}`));
    // With faults, the last bot of a crew always has a bad connection.
    const remote = latencyMs > 0 ? ids : faults ? ids.slice(1).slice(-1) : [];
    this.server = server;
    this.outages = faults ? new Outages(server, this.random) : undefined;
    this.rewinds = faults ? new Rewinds(server, new Random(hash(seed, 55, 0))) : undefined;
    this.crew = new BotCrew(ids.slice(0, players - remote.length), behaviourOf);
    this.remotes = remote.map(
      (id) => new RemoteBot(server, id, behaviourOf(id), { latencyMs, faults, random: new Random(hash(seed, 53, id)) }),
    );
  }

  get world(): World {
    return this.server.world;
  }

  /** The World's tick, and those that rollbacks and resets have undone. */
  get ticks(): number {
    return this.world.tick + this.rewoundTicks;
  }

  /** Lets one tick's time pass, or loads the world if it is not loaded. */
  async advance(): Promise<void> {
    const { server, problems } = this;
    if (server.live === undefined) return void server.load();
    this.outages?.inject();
    this.rewinds?.inject();
    for (const remote of this.remotes) remote.disturb();
    server.live.runner.wake();
    await server.clock.turn(TICK_MS);
    problems.push(...server.faults.splice(0).map(({ message }) => `it threw: ${message}`));
    if (server.clock.now() - this.steppedAtMs > STUCK_MS) problems.push(`it stays ${server.live?.runner.state}`);
    if (this.isCheckDue && this.world.upheaval === null) this.check();
    if (this.isTrialDue && this.world.upheaval === null) this.tryStands();
  }

  /** Checks the world a last time and, with faults, that a stop keeps all of it. */
  async end(): Promise<void> {
    const { server, problems, options } = this;
    Object.assign(server.disk, { isFull: false, delayMs: 0 });
    server.refusesJoins = true;
    void server.live?.stop(Close.serverStopping, Infinity);
    while (server.live !== undefined) await server.clock.turn(TICK_MS);
    if (problems.length === 0) this.check();
    if (options.faults) this.checkHistory(this.world);
  }

  private check(): void {
    this.isCheckDue = false;
    this.problems.push(...runToEnd(checkWorld(this.world)));
  }

  private tryStands(): void {
    this.isTrialDue = false;
    if (this.world.stands.size === 0 || this.problems.length > 0) return;
    this.standTrials++;
    this.problems.push(...checkStandsEnd(this.world));
  }

  private checkHistory(last: World): void {
    const { history, server, problems } = this;
    if (history === undefined || problems.length > 0) return;
    problems.push(...history.check(last, server.disk.records, server.wasSaved));
    this.reloads++;
  }

  private beforeReload(unloaded: World): void {
    this.checkHistory(unloaded);
    this.tickBeforeRewind = this.rewinds?.carryOut() ? unloaded.tick : undefined;
    this.isCheckDue = true;
  }

  private attach(world: World): Attachments {
    const { faults, onPlayed } = this.options;
    this.rewoundTicks += (this.tickBeforeRewind ?? world.tick) - world.tick;
    this.history = faults ? new History(this.content, this.server.disk.records) : undefined;
    const played = (turn: Turn): void => {
      this.history?.turns.push(turn);
      this.steppedAtMs = this.server.clock.now();
      this.isCheckDue ||= 'upheaval' in turn || world.tick % (faults ? 250 : 5000) === 0;
      this.isTrialDue ||= faults && ('upheaval' in turn || world.tick % TRIAL_TICKS === 0);
      onPlayed(world, turn);
    };
    return { watcher: { onPlayed: played }, sources: [this.sourceFor(world)] };
  }

  /** After a load, the bots that were in the world come back. */
  private sourceFor(world: World): CommandSource {
    const { crew, random, remotes } = this;
    const arriving = crew.ids.filter((id) => world.crew.has(id) || !world.players.has(id));
    const everyone = [...crew.ids, ...remotes.map(({ id }) => id)];
    return {
      collect: (commands, state) => {
        commands.push(
          ...arriving.splice(0).map((player): Command => ({ type: 'join', player, name: `Bot ${player}` })),
        );
        if (state !== 'running') return;
        if (this.options.faults && world.tick === 0) {
          commands.push(...remotes.map(({ id }): Command => ({ type: 'join', player: id, name: `Bot ${id}` })));
          commands.push(...stagedStart(world, random, everyone));
        } else if (this.options.faults) commands.push(...injectFaults(world, random, everyone, crew.ids));
        crew.play(world, commands);
      },
    };
  }
}
