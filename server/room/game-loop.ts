import type { WorldOptions } from '../../shared/game/status.ts';
import { TRANSIENT_NAMES } from '../../shared/game/transients.ts';
import { Horde } from '../runner/horde.ts';
import type { Ticked } from '../runner/ticker.ts';
import type { Command } from '../step/commands.ts';
import { step } from '../step/step.ts';
import type { Outcome } from './orders.ts';
import { runUpheaval } from './upheavals.ts';
import type { RoomParts } from './world-room.ts';

/** With nothing to say, a room still shows its clients this often that it lives. */
const HEARTBEAT_SECONDS = 3;
/** How far apart patches are while something hunts, while people only walk and dig, and while nobody does a thing. */
const PATCH_TICKS = { hunted: 1, busy: 2, quiet: 5 };
const NO_NEW_GENERATION: Outcome = {
  refused: 'unavailable',
  message: 'No new generation was begun: the server could not back the world up first, or a ritual was under way.',
};

interface Request {
  commands: Command[];
  answer(outcome: Outcome): void;
}

interface LoopHooks {
  /** Nobody is in the World any more, and the loop has stopped. */
  onEmpty(): void;
  /** The World may be half changed. */
  onFault(error: unknown): void;
}

/** A room's tick: commands in, a step, and its changes out to the clients and the store. */
export class GameLoop implements Ticked {
  /** While it is set, the World does not step. */
  private pause?: Promise<void>;
  private second = 0;
  /** Commands have run since the last patch. */
  private isBusy = false;
  private readonly horde = new Horde();
  /** The API's commands that wait for a tick, and those whose tick has begun. */
  private readonly waiting: Request[] = [];
  private readonly running: Request[] = [];

  constructor(
    private readonly parts: RoomParts,
    private readonly hooks: LoopHooks,
  ) {}

  get isIdle(): boolean {
    const { connections, world } = this.parts;
    return connections.size + world.crew.size + this.waiting.length + this.running.length === 0;
  }

  start(): void {
    this.parts.host.ticker.add(this);
  }

  /** Resolves once no long job has the World. */
  async stop(): Promise<void> {
    this.parts.host.ticker.remove(this);
    await this.pause;
  }

  /** Runs commands in the next tick, and answers once all that they set off is over. */
  run(commands: Command[]): Promise<Outcome> {
    this.start();
    return new Promise((answer) => this.waiting.push({ commands, answer }));
  }

  /** Commands that were not yet run can go to the world's next room. One that broke this room must not. */
  refuseRequests(): void {
    for (const { answer } of this.waiting.splice(0)) answer({ refused: 'closing' });
    for (const { answer } of this.running.splice(0)) answer({ refused: 'unavailable' });
  }

  listen(): void {
    for (const peer of this.parts.connections.all()) peer.setReading(true);
  }

  tick(dueMs: number): void {
    if (this.pause !== undefined) return;
    try {
      for (const peer of this.parts.connections.all()) peer.setReading(!peer.isSteering);
      this.advance(Math.floor(dueMs / 1000));
      this.parts.tickTimes.add(performance.now() - dueMs);
    } catch (error) {
      this.hooks.onFault(error);
    }
  }

  private advance(second: number): void {
    const { world, publisher, autosave, host } = this.parts;
    // By the process's clock, so that the rooms of a lane save at the same moment and share one flush.
    const isOnTheSecond = second !== this.second;
    this.second = second;
    const hadCommands = this.stepWorld();
    if (hadCommands) autosave.markChanged();
    this.isBusy ||= hadCommands;
    if (!isOnTheSecond && !this.isPatchDue) return;
    this.isBusy = false;
    publisher.publish(isOnTheSecond && (second % HEARTBEAT_SECONDS === 0 || world.status.vote !== null));
    if (isOnTheSecond) this.checkConnections();

    if (world.upheaval !== null) {
      const { kind } = world.upheaval;
      this.pauseFor(async () => this.answerRequests((await runUpheaval(this.parts, kind)) && kind === 'collapse'));
    } else {
      if (autosave.needsPause) this.pauseFor(() => autosave.saveInSlices());
      else if (isOnTheSecond) autosave.saveIfChanged();
      if (this.running.length > 0) this.answerRequests(false);
    }
    if (!this.isIdle) return;
    host.ticker.remove(this);
    this.hooks.onEmpty();
  }

  private get isPatchDue(): boolean {
    const { world, connections } = this.parts;
    const isBusy = this.isBusy || TRANSIENT_NAMES.some((name) => world[name].size > 0);
    const ticks = PATCH_TICKS[world.enemies.size + world.shots.size > 0 ? 'hunted' : isBusy ? 'busy' : 'quiet'];
    return world.tick % ticks === 0 || world.upheaval !== null || this.running.length > 0 || connections.isAwaited;
  }

  /** False if there were no commands. */
  private stepWorld(): boolean {
    const { world, connections } = this.parts;
    const commands: Command[] = [];
    connections.collectCommands(commands);
    this.horde.keepUp(world);
    if (this.waiting.length === 0) step(world, commands);
    else {
      const options = { ...world.status.options };
      this.running.push(...this.waiting.splice(0));
      commands.push(...this.running.flatMap((request) => request.commands));
      step(world, commands);
      this.horde.takeOrders(commands);
      this.announceOptions(options);
    }
    return commands.length > 0;
  }

  private announceOptions(before: WorldOptions): void {
    const { world, connections } = this.parts;
    const changed = Object.entries(world.status.options).filter(
      ([name, value]) => value !== before[name as keyof WorldOptions],
    );
    if (changed.length > 0) connections.announce({ type: 'optionsChanged', options: Object.fromEntries(changed) });
  }

  private checkConnections(): void {
    const { connections, membership, host } = this.parts;
    connections.dropSlowReaders();
    // Another process may have changed the members, and failed to say so.
    if (!host.store.isExclusive || membership.isStale) void membership.refresh();
  }

  private answerRequests(hasCollapsed: boolean): void {
    for (const { commands, answer } of this.running.splice(0))
      answer(!hasCollapsed && commands.some(({ type }) => type === 'newGeneration') ? NO_NEW_GENERATION : {});
  }

  private pauseFor(job: () => Promise<void>): void {
    this.pause = job()
      .catch(this.hooks.onFault)
      .then(() => {
        this.pause = undefined;
      });
  }
}
