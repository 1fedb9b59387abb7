import { setTimeout as sleep } from 'node:timers/promises';
import { matchMaker } from '@colyseus/core';
import { Encoder } from '@colyseus/schema';
import { Close } from '../../shared/protocol/messages.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { UnreadableWorld } from '../records.ts';
import { ADMIN_LEASE_HOLDER, Lease, type LeaseState, leaseStateOf, NOT_LEASED } from '../store/lease.ts';
import { readRoster } from '../store/members/roster.ts';
import { callRemoteRoom } from './matchmaker.ts';
import { openWorld } from './open-world.ts';
import type { Order, Outcome } from './orders.ts';
import { type RoomHost, WorldRoom } from './world-room.ts';

const ROOM_NAME = 'world';
/** An order goes on looking for a room for this long, while a world closes or changes hands. */
const RETRY_FOR_MS = 4000;
const REMOTE_TIMEOUT_MS: Record<Order['type'], number> = {
  admit: 1500,
  vacancy: 1500,
  refresh: 1500,
  commands: 30_000,
  stop: 10_000,
  ping: 500,
  report: 1500,
  ticks: 1500,
  announce: 1500,
};
const WAKING_ORDERS: readonly Order['type'][] = ['admit', 'vacancy', 'commands'];

/**
 * Finds the one room of a world, in this process or another, and opens one where there is none. The world's lease in
 * the database decides, since matchmaking alone can start two; its holder is the id of the room to call.
 */
export class Directory {
  /** By world, from the start of loading until the lease is let go. */
  private readonly local = new Map<string, Promise<WorldRoom | undefined>>();
  /** Worlds whose lapsed lease this process is waiting to take. */
  private readonly takingOver = new Set<string>();
  readonly rooms = new Set<WorldRoom>();
  private isStopping = false;

  constructor(private readonly host: RoomHost) {
    // Above the largest part of a state that all clients share. Past it, Colyseus can corrupt what a joiner gets.
    Encoder.BUFFER_SIZE = 128 * 1024;
    matchMaker.defineRoomType(ROOM_NAME, WorldRoom);
  }

  /** Rejects with `Refused`. */
  async send(world: string, order: Order): Promise<Outcome> {
    for (
      const untilMs = performance.now() + RETRY_FOR_MS;
      performance.now() < untilMs && !this.isStopping;
      await sleep(30)
    ) {
      const outcome = await this.deliver(world, order);
      if (outcome.refused === undefined) return outcome;
      if (outcome.refused !== 'closing') throw new Refused(outcome.refused, outcome.message);
    }
    throw new Refused('unavailable');
  }

  /**
   * Call after changing a world's stored name, invite or members. Never rejects: a room in a cluster also reads them
   * each second, which is sooner than this gives up on reaching it.
   */
  async refresh(world: string): Promise<void> {
    await this.deliver(world, { type: 'refresh' }).catch(() => {});
  }

  /** Gives an order once, and loads nothing for it. A world that is not running gives an empty outcome. */
  visit(world: string, order: Extract<Order, { type: 'report' | 'announce' }>): Promise<Outcome> {
    return this.deliver(world, order).catch(() => ({ refused: 'unavailable' }));
  }

  /** Shows this process's players, and those who join meanwhile, how long it is until it stops. */
  countDownTo(stopsAtMs: number): void {
    this.host.stopsAtMs = stopsAtMs;
    for (const room of this.rooms) for (const peer of room.parts.connections.all()) room.warnOfStop(peer);
  }

  /** Runs a job on a stored world while no room has it. Its players are sent off with `code`. */
  async withWorldAtRest(world: string, code: Close, job: (lease: Lease) => Promise<void>): Promise<void> {
    for (let attempt = 0; attempt < 5; attempt++) {
      await this.send(world, { type: 'stop', code });
      const lease = await Lease.take(this.host.store, world, ADMIN_LEASE_HOLDER);
      if (lease !== undefined) return job(lease).finally(() => lease.release());
    }
    throw new Refused('unavailable');
  }

  /** Saves and unloads every world. False if one could not be saved in time. */
  async stopAll(untilMs: number): Promise<boolean> {
    this.isStopping = true;
    const stop = async (opening: Promise<WorldRoom | undefined>): Promise<boolean> =>
      (await opening.catch(() => undefined))?.stop(Close.serverStopping, untilMs) ?? true;
    return (await Promise.all([...this.local.values()].map(stop))).every(Boolean);
  }

  private async deliver(world: string, order: Order): Promise<Outcome> {
    const { holder, hasLapsed } = this.local.has(world) ? NOT_LEASED : await this.livingHolderOf(world);
    if (holder === ADMIN_LEASE_HOLDER) return { refused: 'closing' };
    if (holder !== null && !this.local.has(world)) {
      const outcome = await callRemoteRoom(holder, order, REMOTE_TIMEOUT_MS[order.type]);
      // Commands may have been run, so they are not sent again.
      return outcome ?? { refused: order.type === 'commands' ? 'unavailable' : 'closing' };
    }
    if (!this.local.has(world) && !WAKING_ORDERS.includes(order.type)) return {};
    if (!this.local.has(world) && hasLapsed) this.takeOver(world);
    // A takeover lasts seconds. Waiting it out late in a request would look to a proxy as if this process had hung.
    if (this.takingOver.has(world)) return { refused: 'closing' };
    const room = await (this.local.get(world) ?? this.open(world));
    return room === undefined ? { refused: 'closing' } : room.handleOrder(order);
  }

  /** A lease also lapses while the database is down. A holder that still answers has unsaved play, and keeps it. */
  private async livingHolderOf(world: string): Promise<LeaseState> {
    const holding = await leaseStateOf(this.host.store, world);
    if (holding.holder === null || !holding.hasLapsed) return holding;
    const answer = await callRemoteRoom(holding.holder, { type: 'ping' }, REMOTE_TIMEOUT_MS.ping);
    return answer === undefined ? { holder: null, hasLapsed: true } : holding;
  }

  /** If the world fails to load, the next order loads it again and gets the reason. */
  private takeOver(world: string): void {
    this.takingOver.add(world);
    void this.open(world)
      .catch(() => {})
      .then(() => this.takingOver.delete(world));
  }

  private open(world: string): Promise<WorldRoom | undefined> {
    const opening = this.isStopping ? Promise.resolve(undefined) : this.load(world);
    this.local.set(world, opening);
    void opening
      .then(async (room) => {
        if (room === undefined) return;
        this.rooms.add(room);
        await room.closed;
        this.rooms.delete(room);
      })
      .catch(() => {})
      .then(() => this.local.delete(world));
    return opening;
  }

  /** Undefined if another room got the lease first. */
  private async load(id: string): Promise<WorldRoom | undefined> {
    const { store, log } = this.host;
    const [roomId, startMs] = [crypto.randomUUID(), performance.now()];
    const lease = await Lease.take(store, id, roomId);
    if (lease === undefined) return undefined;
    try {
      const world = await openWorld(this.host, lease);
      const roster = await readRoster(store, id);
      if (roster === undefined) throw new Refused('bad-key');
      await matchMaker.handleCreateRoom(ROOM_NAME, {}, undefined, roomId);
      const room = matchMaker.getLocalRoomById(roomId) as WorldRoom;
      room.open(this.host, world, lease, roster);
      log.info({ world: id, worldName: roster.name, ms: Math.round(performance.now() - startMs) }, 'loaded a world');
      return room;
    } catch (error) {
      await lease.release();
      if (!(error instanceof UnreadableWorld)) throw error;
      log.error({ world: id, cause: error.message }, 'cannot load the world');
      throw new Refused('world-damaged');
    }
  }
}
