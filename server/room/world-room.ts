import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, matchMaker, Room } from '@colyseus/core';
import type { Encoder } from '@colyseus/schema';
import type { Logger } from 'pino';
import type { Content } from '../../shared/content/schema.ts';
import { Close } from '../../shared/protocol/messages.ts';
import type { WorldState } from '../../shared/protocol/state.ts';
import type { Metrics } from '../metrics.ts';
import { messageOf } from '../plain-error.ts';
import { takeUnsaved } from '../save/save.ts';
import { backUp } from '../store/backups.ts';
import type { Lease } from '../store/lease.ts';
import type { Store } from '../store/store.ts';
import type { Command } from '../world/commands.ts';
import { step } from '../world/step.ts';
import { resolveUpheaval } from '../world/upheaval.ts';
import { finish } from '../world/work.ts';
import { clearChanges, type World } from '../world/world.ts';
import { Audience } from './audience.ts';
import { inSlices } from './in-slices.ts';
import type { Order, Outcome } from './orders.ts';
import { Projection } from './projection.ts';
import { Saver } from './saver.ts';
import type { Ticked, Ticker } from './ticker.ts';
import { SEAT_SECONDS, type Ticket, Tickets } from './tickets.ts';

/** What all the rooms of a process share. */
export interface RoomHost {
  store: Store;
  content: Content;
  contentHash: string;
  ticker: Ticker;
  metrics: Metrics;
  log: Logger;
  /** The first part of the path of this process's sockets. */
  socketPath: string;
  hasRoomForPlayer(): boolean;
}

/** With nothing to say, a room still shows its clients this often that it lives. */
const HEARTBEAT_SECONDS = 3;
const QUIET_PATCH_TICKS = 5;
/** An empty room waits this long before it unloads, so that a reload of the page finds it still there. */
const UNLOAD_MS = 2000;
/** More unsaved chunks than this are copied in slices, with the world paused. */
const MAX_CHUNKS_IN_A_TICK = 128;

/** Holds one World: commands in, a step, and its changes out to the clients and the store. */
export class WorldRoom extends Room<{ state: WorldState }> implements Ticked {
  override autoDispose = false;
  override seatReservationTimeout = SEAT_SECONDS;
  readonly tickets = new Tickets();
  audience!: Audience;
  saver!: Saver;
  /** Resolves once the world is unloaded and its lease let go. */
  closed!: Promise<void>;
  private host!: RoomHost;
  private world!: World;
  private lease!: Lease;
  private log!: Logger;
  private projection!: Projection;
  private second = 0;
  private readonly orders: { commands: Command[]; done(outcome: Outcome): void }[] = [];
  /** While it is set, the World does not step. */
  private pause?: Promise<void>;
  private isClosing = false;
  private isAbandoned = false;
  private isUnsaved = false;
  private unloadTimer?: NodeJS.Timeout;
  private markClosed!: () => void;

  override onCreate(): void {
    // Without a timestep, a room with no patch rate gets a timer of Colyseus's own. The ticker is the only clock here.
    this.setTimestep(() => {}, 2 ** 30);
    this.patchRate = null;
    this.setTimestep(undefined);
  }

  /** Takes charge of a loaded world. */
  open(host: RoomHost, world: World, lease: Lease): void {
    Object.assign(this, { host, world, lease, log: host.log.child({ world: lease.world }) });
    this.closed = new Promise((resolve) => {
      this.markClosed = resolve;
    });
    this.saver = new Saver(lease, (error) =>
      this.log.error({ cause: messageOf(error) }, 'cannot save; keeping the changes and retrying'),
    );
    // They were online when it was last saved.
    if (world.crew.size > 0)
      step(
        world,
        [...world.crew.keys()].map((player) => ({ type: 'leave', player })),
      );
    clearChanges(world);
    this.projection = new Projection(world);
    this.audience = new Audience(world, this.projection, host.metrics);
    this.state = this.projection.state;

    lease.lost.addEventListener('abort', () => this.abandon('another process has taken the world over'));
    this.scheduleUnload();
  }

  async obey(order: Order): Promise<Outcome> {
    if (this.isClosing) return { refused: 'closing' };
    if (order.type === 'admit') return this.admit(order.ticket);
    if (order.type === 'stop') return (await this.stop(order.code)) ? {} : { refused: 'unavailable' };
    if (order.type === 'kick') {
      this.tickets.cancel(order.player);
      this.audience.dismiss(order.player, Close.kicked);
      return {};
    }
    this.host.ticker.add(this);
    return new Promise((done) => this.orders.push({ commands: order.commands, done }));
  }

  private async admit(ticket: Ticket): Promise<Outcome> {
    const players = new Set([...this.audience.players(), ...this.tickets.players()]);
    if (!players.has(ticket.player)) {
      if (players.size >= this.world.status.options.maxPlayers) return { refused: 'world-full' };
      if (!ticket.isExempt && !this.host.hasRoomForPlayer()) return { refused: 'server-full' };
    }
    const sessionId = this.tickets.issue(ticket);
    const listing = { name: this.roomName, roomId: this.roomId, processId: this.host.socketPath } as Parameters<
      typeof matchMaker.reserveSeatFor
    >[0];
    const seat = await matchMaker.reserveSeatFor(listing, {}, { sessionId }).catch(() => undefined);
    if (seat === undefined) return { refused: 'unavailable' };
    const { genesis } = this.world.terrain.generator;
    return {
      seating: { seat: { ...seat, processId: this.host.socketPath }, contentHash: this.host.contentHash, genesis },
    };
  }

  override onJoin(client: Client): void {
    const ticket = this.tickets.get(client.sessionId);
    if (ticket === undefined || this.isClosing) throw new Error('the seat is no longer valid');
    this.tickets.cancel(ticket.player);
    this.audience.add(client, ticket);
    this.host.ticker.add(this);
  }

  override onLeave(client: Client): void {
    this.audience.remove(client);
  }

  override onUncaughtException(error: Error, method: string): void {
    // A join with a ticket that was cancelled throws by design.
    if (method !== 'onJoin') this.abandon(error);
  }

  listen(): void {
    this.audience.setReading(true);
  }

  tick(dueMs: number): void {
    if (this.pause !== undefined) return;
    try {
      this.advance(Math.floor(dueMs / 1000));
      this.host.metrics.tickSeconds.observe((performance.now() - dueMs) / 1000);
    } catch (error) {
      this.abandon(error);
    }
  }

  private advance(second: number): void {
    const { world, audience } = this;
    const commands: Command[] = [];
    const orders = this.orders.splice(0);
    audience.setReading(false);
    audience.collect(commands);
    for (const order of orders) commands.push(...order.commands);
    step(world, commands);
    // By the process's clock, so that the rooms of a lane save at the same moment and share one flush.
    const isOnTheSecond = second !== this.second;
    this.second = second;
    this.isUnsaved ||= commands.length > 0;
    // With nobody acting and nothing hunting, what little changes can wait a few ticks to be shown.
    const isQuiet = commands.length === 0 && world.enemies.size + world.shots.size === 0 && world.upheaval === null;
    if (isQuiet && !isOnTheSecond && !audience.hasNewcomer && world.tick % QUIET_PATCH_TICKS !== 0) return;
    this.projection.state.status.saveFailing = this.saver.isInTrouble;
    this.publish(isOnTheSecond && (second % HEARTBEAT_SECONDS === 0 || world.status.vote !== null));
    if (isOnTheSecond) audience.dropSlowReaders();

    if (world.upheaval !== null) this.pauseFor(() => this.shake(world.upheaval?.kind ?? 'collapse'));
    else if (world.unsaved.chunks.size > MAX_CHUNKS_IN_A_TICK) this.pauseFor(() => this.capture());
    else if (isOnTheSecond && (this.isUnsaved || this.saver.isFailing)) {
      this.isUnsaved = false;
      this.saver.add(finish(takeUnsaved(world)), world.deeds.tilesDug);
      void this.saver.flush();
    }
    for (const { done } of orders) void Promise.resolve(this.pause).then(() => done({}));
    if (audience.size > 0 || world.crew.size > 0) return;
    this.host.ticker.remove(this);
    this.scheduleUnload();
  }

  /** Sends the patch, if there is anything to say. The tick by itself is no news. */
  private publish(isHeartbeat: boolean): void {
    const { projection, world } = this;
    this.audience.prepare();
    const hasNews = projection.sync() || this.serializer.encoder.hasChanges;
    this.isUnsaved ||= hasNews || world.unsaved.chunks.size > 0;
    if (hasNews || isHeartbeat) {
      projection.stampTick();
      this.sendPatch();
    }
    this.audience.tell();
    clearChanges(world);
  }

  /** Private to Colyseus, which makes it from the state and sends joiners the full state with it. */
  private get serializer(): { encoder: Encoder; needFullEncode: boolean } {
    return Reflect.get(this, '_serializer');
  }

  private sendPatch(): void {
    this.audience.patch(this.serializer.encoder);
    this.serializer.needFullEncode = true;
  }

  private pauseFor(job: () => Promise<unknown>): void {
    this.pause = job()
      .catch((error) => this.abandon(error))
      .then(() => {
        this.pause = undefined;
      });
  }

  private async capture(): Promise<void> {
    this.isUnsaved = false;
    this.saver.add(await inSlices(takeUnsaved(this.world)), this.world.deeds.tilesDug);
    void this.saver.flush();
  }

  /** A collapse or a ritual, after a backup. Where the backup cannot be made, it does not happen. */
  private async shake(kind: 'collapse' | 'ritual'): Promise<void> {
    const { world, projection } = this;
    projection.state.status.shaking = true;
    this.sendPatch();
    await this.capture();
    const backup =
      (await this.saver.flush()) && (await backUp(this.host.store, this.lease.world, kind).catch(() => undefined));
    if (backup) await inSlices(resolveUpheaval(world));
    else this.log.error(`called a ${kind} off, because no backup could be made`);
    world.upheaval = null;
    projection.state.status.shaking = false;
    this.publish(true);
    await this.capture();
  }

  private scheduleUnload(): void {
    clearTimeout(this.unloadTimer);
    this.unloadTimer = setTimeout(async () => {
      if (this.isClosing || this.audience.size > 0 || this.world.crew.size > 0 || this.orders.length > 0) return;
      if (this.tickets.players().length > 0 || !(await this.stop(Close.worldRestarting))) this.scheduleUnload();
    }, UNLOAD_MS);
  }

  /** Sends the players off, saves and unloads. If the save fails, the world stays loaded and this gives false. */
  async stop(code: Close, retryUntilMs = 0): Promise<boolean> {
    if (this.isClosing) return this.closed.then(() => true);
    this.isClosing = true;
    this.host.ticker.remove(this);
    this.audience.dismiss('everyone', code);
    await this.pause;
    if (this.isAbandoned) return this.closed.then(() => true);
    await this.capture();
    while (!(await this.saver.flush()) && !this.isAbandoned) {
      if (performance.now() < retryUntilMs) await sleep(250);
      else {
        this.isClosing = false;
        this.host.ticker.add(this);
        return false;
      }
    }
    await this.unload();
    return true;
  }

  /** Stops this room alone, without saving the World as it now is. Its players come back to the last saved one. */
  private abandon(cause: unknown): void {
    if (this.isAbandoned) return;
    this.isAbandoned = true;
    this.isClosing = true;
    this.log.error(
      cause instanceof Error ? { err: cause } : { cause },
      'stopped the world; it goes on from its last save',
    );
    this.host.ticker.remove(this);
    this.audience.dismiss('everyone', Close.worldRestarting);
    void this.flushGoodState().then(() => this.unload());
  }

  /** What was copied before the fault is a state that the world really had, and must not be lost to a failing disk. */
  private async flushGoodState(): Promise<void> {
    while (!this.lease.lost.aborted && !(await this.saver.flush())) await sleep(1000);
  }

  private async unload(): Promise<void> {
    clearTimeout(this.unloadTimer);
    for (const { done } of this.orders.splice(0)) done({ refused: 'closing' });
    await this.lease.release();
    void this.disconnect(Close.worldRestarting);
    this.markClosed();
  }
}

// Colyseus has no hook for raw frames, so its private method is wrapped. `readFrame` says why.
type FrameHandler = (this: WorldRoom, client: Client, bytes: Buffer) => void;
const handleProtocolFrame = Reflect.get(Room.prototype, '_onMessage') as FrameHandler;
const handleFrame: FrameHandler = function (client, bytes) {
  if (this.audience.receive(client, bytes)) handleProtocolFrame.call(this, client, bytes);
};
Reflect.set(WorldRoom.prototype, '_onMessage', handleFrame);
