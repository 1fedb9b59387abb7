import type { SchemaSerializer } from '@colyseus/core';
import type { Logger } from 'pino';
import { COMPANIONS, peopleIn } from '../../shared/features/companions/state.ts';
import type { WorldOptions } from '../../shared/game/status.ts';
import type { WorldReport } from '../../shared/protocol/operator.ts';
import { Close } from '../../shared/protocol/socket/messages.ts';
import type { WorldState } from '../../shared/protocol/socket/state.ts';
import { messageOf } from '../plain-error.ts';
import type { WorldRecorder } from '../recording/recorder.ts';
import { Companions } from '../runner/companions.ts';
import { Horde } from '../runner/horde.ts';
import type { Observer, Storage, TickSummary, TurnWatcher } from '../runner/ports.ts';
import type { RequestResult } from '../runner/requests.ts';
import { Runner } from '../runner/runner.ts';
import type { Command } from '../step/commands.ts';
import type { Roster } from '../store/members/roster.ts';
import type { World } from '../world/world.ts';
import { Connections } from './clients/connections.ts';
import { Membership, type RosterSource } from './clients/membership.ts';
import type { ClientSocket, Peer } from './clients/peer.ts';
import { type ReserveSeat, Seating } from './clients/seating.ts';
import { FallLog } from './fall-log.ts';
import type { RoomHost } from './host.ts';
import { encoderIn } from './internals.ts';
import type { RoomReply, RoomRequest } from './room-requests.ts';
import { Projection } from './schema/projection.ts';
import { Publisher } from './schema/publisher.ts';
import { stagingMistakes } from './staging-mistakes.ts';
import { TickTimes } from './tick-times.ts';

/** A world that was just read from its store. */
export interface LoadedWorld {
  id: string;
  world: World;
  storage: Storage;
  roster: Roster;
  rosterSource: RosterSource;
  /** A tick has thrown. The world unloads once this resolves. */
  onFault(fault: Error): Promise<void>;
  watcher?: TurnWatcher;
  recorder?: WorldRecorder;
}

/** What carries a world to its clients: a Colyseus room, or memory. */
export interface Transport {
  /** Sends an update at every tick, even while the world is calm. */
  updatesEveryTick?: boolean;
  reserveSeat: ReserveSeat;
  /** Takes the state that joiners are sent. */
  adopt(state: WorldState): SchemaSerializer<WorldState>;
}

const REPLIES: Record<RequestResult, RoomReply> = {
  done: {},
  'too-late': { refused: 'closing' },
  failed: { refused: 'unavailable' },
  'no-new-generation': {
    refused: 'unavailable',
    message: 'No new generation was begun: the server could not back the world up first, or a ritual was under way.',
  },
};

/** A World that people play in: its runner, joined to its clients and its members. */
export class LiveWorld {
  readonly id: string;
  readonly runner: Runner;
  readonly connections: Connections;
  private readonly world: World;
  private readonly log: Logger;
  private readonly seating: Seating;
  private readonly membership: Membership;
  private readonly publisher: Publisher;
  private readonly tickTimes: TickTimes;
  private readonly recorder?: WorldRecorder;
  private readonly fallLog: FallLog;
  private readonly horde = new Horde();
  private options: WorldOptions;

  constructor(
    private readonly host: RoomHost,
    loaded: LoadedWorld,
    private readonly transport: Transport,
  ) {
    const { id, world, storage, roster, watcher, recorder } = loaded;
    this.id = id;
    this.world = world;
    this.recorder = recorder;
    this.options = world.status.options;
    this.log = host.log.child({ world: id });
    this.runner = new Runner({
      world,
      ticker: host.ticker,
      storage,
      watcher,
      recorder,
      observer: this.observer(loaded),
    });
    // A removal changes the rows first. A crash or a rollback can leave its player behind in the World.
    const removed = peopleIn(world.players)
      .map(({ id }) => id)
      .filter((player) => !roster.members.has(player));
    this.runner.open(removed.map((player) => ({ type: 'retire', player })));

    const projection = new Projection(world);
    this.connections = new Connections(world, projection, host, id);
    this.seating = new Seating(transport.reserveSeat, host, world, this.connections);
    this.membership = new Membership(roster, loaded.rosterSource, this.connections);
    this.publisher = new Publisher(world, projection, this.connections, encoderIn(transport.adopt(projection.state)));
    this.tickTimes = new TickTimes(host.metrics, this.log);
    this.runner.sources.push(this.connections, this.horde, new Companions(world));
    this.fallLog = new FallLog(world, this.connections, this.log);
    if (recorder !== undefined) recorder.roundTrips = () => this.connections.roundTrips();
  }

  async handleRequest(request: RoomRequest): Promise<RoomReply> {
    if (this.runner.isClosing) return { refused: 'closing' };
    switch (request.type) {
      case 'admit':
        return this.seating.admit(request.ticket);
      case 'vacancy':
        return this.seating.checkVacancy(request.isExempt);
      case 'commands':
        return this.run(request.commands);
      case 'refresh':
        await this.membership.refresh();
        return {};
      case 'save':
        return (await this.runner.saveNow()) ? {} : { refused: 'unavailable' };
      case 'flush-recording':
        await this.runner.saveNow();
        await this.recorder?.flush();
        return {};
      case 'stop':
        return (await this.stop(request.code)) ? {} : { refused: 'unavailable' };
      case 'announce':
        this.connections.announce({ type: 'announced', text: request.text });
        return { report: this.report() };
      case 'report':
        return { report: this.report() };
      case 'ticks':
        return { tickCounts: this.tickTimes.counts() };
      case 'ping':
        return {};
    }
  }

  /** Throws if the socket's seat is no longer valid. */
  connect(socket: ClientSocket): Peer {
    const ticket = this.connections.seats.claim(socket.sessionId);
    if (ticket === undefined || this.runner.isClosing) throw new Error('the seat is no longer valid');
    const peer = this.connections.add(socket, ticket);
    this.membership.welcome(peer);
    this.warnOfStop(peer);
    const { player, name, resumeFromTick } = ticket;
    this.log.info({ player, playerName: name }, resumeFromTick === undefined ? 'joined' : 'reconnected');
    this.runner.wake();
    return peer;
  }

  /** `why` is for the log. The seat is held for a player who did not `quit`. */
  disconnect({ socket, ticket }: Peer, why: string): void {
    this.connections.onClosed(socket, why === 'quit');
    this.log.info({ player: ticket.player, playerName: ticket.name, why }, 'left');
  }

  abandon(fault: Error): void {
    this.runner.abandon(fault);
  }

  warnOfStop({ notices }: Peer): void {
    const { stopsAtMs } = this.host;
    if (stopsAtMs !== undefined) notices.push({ type: 'stopping', inMs: stopsAtMs - Date.now() });
  }

  /** Disconnects the players, and then calls `Runner.stop`. */
  stop(code: Close, retryUntilMs?: number): Promise<boolean> {
    this.connections.closeAll(code);
    return this.runner.stop(retryUntilMs);
  }

  private async run(commands: Command[]): Promise<RoomReply> {
    const message = stagingMistakes(this.world, commands);
    if (message !== undefined) return { refused: 'bad-request', message };
    const result = await this.runner.run(commands);
    if (result === 'done') this.horde.follow(commands);
    return REPLIES[result];
  }

  private observer({ onFault }: LoadedWorld): Observer {
    const { log } = this;
    return {
      show: (tick) => this.show(tick),
      onTicked: (ms) => this.tickTimes.add(ms),
      onSaveFailed: (error) =>
        log.error({ cause: messageOf(error) }, 'cannot save; holding the world still until it can'),
      onUpheavalCalledOff: (kind, cause) => {
        log.error({ cause }, `called a ${kind} off, because no backup could be made`);
        this.connections.announce({ type: 'upheavalCancelled', kind });
      },
      onAbandoned: async (fault) => {
        this.connections.closeAll(Close.worldRestarting);
        if (fault !== undefined) await onFault(fault);
        else log.error('stopped the world, because another process has taken it over');
      },
    };
  }

  private show(tick: TickSummary): boolean {
    if (this.options !== this.world.status.options) this.announceOptions();
    tick.isUrgent ||= this.transport.updatesEveryTick === true;
    const isShown = this.publisher.publishIfDue(tick, this.runner.state);
    if (isShown) this.fallLog.noteChanges();
    if (tick.second === undefined) return isShown;
    this.connections.dropSlowReaders();
    this.membership.refreshIfUnsure();
    return isShown;
  }

  private announceOptions(): void {
    const before = this.options;
    this.options = this.world.status.options;
    const changed = Object.entries(this.options).filter(
      ([name, value]) => value !== before[name as keyof WorldOptions],
    );
    if (changed.length > 0) this.connections.announce({ type: 'optionsChanged', options: Object.fromEntries(changed) });
  }

  private report(): WorldReport {
    return {
      players: [...this.connections.all()].map(({ ticket }) => ticket.name),
      companions: COMPANIONS.filter(({ id }) => this.world.crew.has(id)).map(({ name }) => name),
      connections: [...this.connections.all()].map(({ ticket, pingMs, inbox }) => ({
        name: ticket.name,
        pingMs,
        waitingInputs: inbox.queuedInputs,
        droppedInputs: inbox.droppedInputs,
        drops: this.connections.drops.get(ticket.player) ?? 0,
        isAway: this.world.crew.get(ticket.player)?.isAway ?? true,
      })),
      ...this.tickTimes.summary(),
      isSaveFailing: this.runner.saver.isInTrouble,
      node: this.host.node,
    };
  }
}
