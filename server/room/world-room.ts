import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, CloseCode, Room } from '@colyseus/core';
import type { Logger } from 'pino';
import type { Content } from '../../shared/content/schema.ts';
import { Close } from '../../shared/protocol/messages.ts';
import type { WorldReport } from '../../shared/protocol/operator.ts';
import type { WorldState } from '../../shared/protocol/state.ts';
import type { ModIdentity } from '../content/load-content.ts';
import type { Metrics } from '../metrics.ts';
import { messageOf } from '../plain-error.ts';
import { Saver } from '../runner/saver.ts';
import type { Ticker } from '../runner/ticker.ts';
import { step } from '../step/step.ts';
import type { Store } from '../store/database.ts';
import type { Lease } from '../store/lease.ts';
import { type Roster, readRoster } from '../store/members/roster.ts';
import { clearChanges } from '../world/changes.ts';
import type { World } from '../world/world.ts';
import { Autosave } from './autosave.ts';
import { Connections } from './clients/connections.ts';
import { Membership } from './clients/membership.ts';
import type { Peer } from './clients/peer.ts';
import { Admission } from './clients/seating.ts';
import { RESERVED_SECONDS } from './clients/seats.ts';
import { GameLoop } from './game-loop.ts';
import type { Order, Outcome } from './orders.ts';
import { Projection } from './schema/projection.ts';
import { Publisher } from './schema/publisher.ts';
import { TickTimes } from './tick-times.ts';

/** What all the rooms of a process share. */
export interface RoomHost {
  store: Store;
  content: Content;
  mods: readonly ModIdentity[];
  contentHash: string;
  ticker: Ticker;
  metrics: Metrics;
  log: Logger;
  /** The first part of the path of this process's sockets. */
  socketPath: string;
  /** Its name in a cluster. */
  node?: string;
  /** Set while it counts down to a stop, in milliseconds since 1970. */
  stopsAtMs?: number;
  /** Whether the process may take one more player. */
  hasFreeSeat(): boolean;
}

/** What one room is made of. */
export interface RoomParts {
  host: RoomHost;
  log: Logger;
  world: World;
  lease: Lease;
  connections: Connections;
  admission: Admission;
  membership: Membership;
  autosave: Autosave;
  publisher: Publisher;
  tickTimes: TickTimes;
}

/** For the log. Any other code is a connection that was lost or cut. */
const REASONS_TO_LEAVE: Record<number, string> = {
  ...Object.fromEntries(Object.entries(Close).map(([why, code]) => [code, why])),
  [CloseCode.CONSENTED]: 'quit',
  // A browser closes with this when its page does.
  [CloseCode.GOING_AWAY]: 'quit',
};

/** An empty room waits this long before it unloads, so that a reload of the page finds it still there. */
const UNLOAD_MS = 2000;
/** Another process may have just read that this room holds its world. It must be told "closing", not left to time out. */
const LINGER_MS = 5000;

/** The life of one loaded World as a Colyseus room: it opens, takes orders and connections, and unloads. */
export class WorldRoom extends Room<{ state: WorldState }> {
  override autoDispose = false;
  override seatReservationTimeout = RESERVED_SECONDS;
  parts!: RoomParts;
  /** Resolves once the world is unloaded and its lease let go. */
  closed!: Promise<void>;
  private loop!: GameLoop;
  private isClosing = false;
  private isAbandoned = false;
  private unloadTimer?: NodeJS.Timeout;
  private markClosed!: () => void;

  override onCreate(): void {
    // Without a timestep, a room with no patch rate gets a timer of Colyseus's own. The ticker is the only clock here.
    this.setTimestep(() => {}, 2 ** 30);
    this.patchRate = null;
    this.setTimestep(undefined);
  }

  /** Takes charge of a loaded world. */
  open(host: RoomHost, world: World, lease: Lease, roster: Roster): void {
    // They were online when it was last saved.
    const leaves = [...world.crew.keys()].map((player) => ({ type: 'leave' as const, player }));
    if (leaves.length > 0) step(world, leaves);
    clearChanges(world);

    const log = host.log.child({ world: lease.world });
    const saver = new Saver(lease, (error) =>
      log.error({ cause: messageOf(error) }, 'cannot save; keeping the changes and retrying'),
    );
    const autosave = new Autosave(world, saver);
    const projection = new Projection(world);
    const connections = new Connections(world, projection, host.metrics);
    const admission = new Admission(this, host, world, connections);
    const membership = new Membership(roster, () => readRoster(host.store, lease.world), connections);
    const publisher = new Publisher(this, world, projection, connections, autosave);
    this.state = projection.state;
    const tickTimes = new TickTimes(host.metrics, log);
    this.parts = { host, log, world, lease, connections, admission, membership, autosave, publisher, tickTimes };
    this.loop = new GameLoop(this.parts, {
      onEmpty: () => this.scheduleUnload(),
      onFault: (error) => this.abandon(error),
    });
    this.closed = new Promise((resolve) => {
      this.markClosed = resolve;
    });
    lease.lost.addEventListener('abort', () => this.abandon('another process has taken the world over'));
    this.scheduleUnload();
  }

  async handleOrder(order: Order): Promise<Outcome> {
    const { admission, membership, connections } = this.parts;
    if (this.isClosing) return { refused: 'closing' };
    switch (order.type) {
      case 'admit':
        return admission.admit(order.ticket);
      case 'vacancy':
        return admission.checkVacancy(order.isExempt);
      case 'commands':
        return this.loop.run(order.commands);
      case 'refresh':
        await membership.refresh();
        return {};
      case 'stop':
        return (await this.stop(order.code)) ? {} : { refused: 'unavailable' };
      case 'announce':
        connections.announce({ type: 'announced', text: order.text });
        return { report: this.report() };
      case 'report':
        return { report: this.report() };
      case 'ticks':
        return { tickCounts: this.parts.tickTimes.counts() };
      case 'ping':
        return {};
    }
  }

  warnOfStop({ notices }: Peer): void {
    const { stopsAtMs } = this.parts.host;
    if (stopsAtMs !== undefined) notices.push({ type: 'stopping', inMs: stopsAtMs - Date.now() });
  }

  override onJoin(client: Client): void {
    const { connections, membership, log } = this.parts;
    const ticket = connections.seats.claim(client.sessionId);
    if (ticket === undefined || this.isClosing) throw new Error('the seat is no longer valid');
    const peer = connections.add(client, ticket);
    membership.welcome(peer);
    this.warnOfStop(peer);
    client.userData = { player: ticket.player, playerName: ticket.name };
    log.info(client.userData, ticket.resumeFromTick === undefined ? 'joined' : 'reconnected');
    this.loop.start();
  }

  override onLeave(client: Client, code = 0): void {
    const why = REASONS_TO_LEAVE[code] ?? 'dropped';
    this.parts.connections.onClosed(client, why === 'quit');
    if (client.userData !== undefined) this.parts.log.info({ ...client.userData, why }, 'left');
  }

  override onUncaughtException(error: Error, method: string): void {
    // A join with a ticket that was cancelled throws by design.
    if (method !== 'onJoin') this.abandon(error);
  }

  /** Sends the players off, saves and unloads. If the save fails, the world stays loaded and this gives false. */
  async stop(code: Close, retryUntilMs = 0): Promise<boolean> {
    const { connections, autosave } = this.parts;
    if (this.isClosing) return this.closed.then(() => true);
    this.isClosing = true;
    connections.closeAll(code);
    await this.loop.stop();
    if (this.isAbandoned) return this.closed.then(() => true);
    await autosave.saveInSlices();
    while (!(await autosave.saver.flush()) && !this.isAbandoned) {
      if (performance.now() < retryUntilMs) await sleep(250);
      else {
        this.isClosing = false;
        this.loop.start();
        return false;
      }
    }
    await this.unload(code);
    return true;
  }

  private report(): WorldReport {
    const { connections, tickTimes, autosave, host } = this.parts;
    return {
      players: [...connections.all()].map(({ ticket }) => ticket.name),
      ...tickTimes.summary(),
      isSaveFailing: autosave.saver.isInTrouble,
      node: host.node,
    };
  }

  private scheduleUnload(): void {
    const { connections } = this.parts;
    clearTimeout(this.unloadTimer);
    this.unloadTimer = setTimeout(async () => {
      if (this.isClosing || !this.loop.isIdle) return;
      const isExpected = connections.seats.reservedTickets().length > 0 || connections.hasNewsForDropped;
      if (isExpected || !(await this.stop(Close.worldRestarting))) this.scheduleUnload();
    }, UNLOAD_MS);
  }

  /** Stops this room alone, without saving the World as it now is. Its players come back to the last saved one. */
  private abandon(cause: unknown): void {
    if (this.isAbandoned) return;
    this.isAbandoned = true;
    this.isClosing = true;
    this.parts.log.error(
      cause instanceof Error ? { err: cause } : { cause },
      'stopped the world; it goes on from its last save',
    );
    void this.loop.stop();
    this.loop.refuseRequests();
    this.parts.connections.closeAll(Close.worldRestarting);
    void this.flushGoodState().then(() => this.unload(Close.worldRestarting));
  }

  /** What was copied before the fault is a state that the world really had, and must not be lost to a failing disk. */
  private async flushGoodState(): Promise<void> {
    const { lease, autosave } = this.parts;
    while (!lease.lost.aborted && !(await autosave.saver.flush())) await sleep(1000);
  }

  private async unload(code: Close): Promise<void> {
    clearTimeout(this.unloadTimer);
    this.loop.refuseRequests();
    await this.parts.lease.release();
    this.parts.log.info('unloaded a world');
    if (this.parts.host.store.isExclusive) void this.disconnect(code);
    else setTimeout(() => this.disconnect(code), LINGER_MS).unref();
    this.markClosed();
  }
}

// Colyseus has no hook for raw frames, so its private method is wrapped. `readFrame` says why.
type FrameHandler = (this: WorldRoom, client: Client, bytes: Buffer) => void;
const handleProtocolFrame = Reflect.get(Room.prototype, '_onMessage') as FrameHandler;
const handleFrame: FrameHandler = function (client, bytes) {
  if (this.parts.connections.receive(client, bytes)) handleProtocolFrame.call(this, client, bytes);
};
Reflect.set(WorldRoom.prototype, '_onMessage', handleFrame);
