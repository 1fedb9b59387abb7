import { setTimeout as sleep } from 'node:timers/promises';
import type { Content } from '../../shared/content/schema.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { Close } from '../../shared/protocol/socket/messages.ts';
import type { ModIdentity } from '../content/load-content.ts';
import { WorldRecorder } from '../recording/recorder.ts';
import type { StoredRecordings } from '../recording/stored-recordings.ts';
import { UnreadableWorld } from '../records.ts';
import type { Storage } from '../runner/ports.ts';
import { backUp } from '../store/backups.ts';
import type { Store } from '../store/database.ts';
import { ADMIN_LEASE_HOLDER, Lease, type LeaseState, leaseStateOf, NOT_LEASED } from '../store/lease.ts';
import { readRoster } from '../store/members/roster.ts';
import { Faults } from './faults.ts';
import type { RoomHost } from './host.ts';
import { LiveWorld, type LoadedWorld } from './live-world.ts';
import { callRemoteRoom } from './matchmaker.ts';
import { openWorld } from './open-world.ts';
import type { RoomReply, RoomRequest } from './room-requests.ts';
import { createRoom, defineRoom } from './world-room.ts';

export interface DirectoryHost extends RoomHost {
  store: Store;
  content: Content;
  mods: readonly ModIdentity[];
  recordings: StoredRecordings;
  /** The first part of the path of this process's sockets. */
  socketPath: string;
}

/** A request goes on looking for a room for this long, while a world closes or changes hands. */
const RETRY_FOR_MS = 4000;
const REMOTE_TIMEOUT_MS: Record<RoomRequest['type'], number> = {
  admit: 1500,
  vacancy: 1500,
  refresh: 1500,
  commands: 30_000,
  save: 1500,
  'flush-recording': 1500,
  stop: 10_000,
  ping: 500,
  report: 1500,
  ticks: 1500,
  announce: 1500,
};
/**
 * How long a closed room still answers. Another process may have just read that it holds the world, and must be told
 * "closing" and not left to time out.
 */
const LINGER_MS = 5000;
const WAKING_REQUESTS: readonly RoomRequest['type'][] = ['admit', 'vacancy', 'commands'];

/**
 * Finds the one room of a world, in this process or another, and opens one where there is none. The world's lease in
 * the database decides, since matchmaking alone can start two; its holder is the id of the room to call.
 */
export class Directory {
  /** This process's worlds by id, from the start of loading until the lease is released. */
  private readonly local = new Map<string, Promise<LiveWorld | undefined>>();
  /** Worlds whose lapsed lease this process is waiting to take. */
  private readonly takingOver = new Set<string>();
  readonly worlds = new Set<LiveWorld>();
  readonly faults: Faults;
  private isStopping = false;

  constructor(private readonly host: DirectoryHost) {
    this.faults = new Faults(host.store, host.log);
    defineRoom();
  }

  /** Sends a request to a world's room, and loads the world if need be. Rejects with `Refused`. */
  async send(world: string, request: RoomRequest): Promise<RoomReply> {
    for (
      const untilMs = performance.now() + RETRY_FOR_MS;
      performance.now() < untilMs && !this.isStopping;
      await sleep(30)
    ) {
      const reply = await this.deliver(world, request);
      if (reply.refused === undefined) return reply;
      if (reply.refused !== 'closing') throw new Refused(reply.refused, reply.message);
    }
    throw new Refused('unavailable');
  }

  /**
   * Call after changing a world's stored name, invite or members. Never rejects: a room in a cluster also reads them
   * each second, so a lost call does no harm.
   */
  async refresh(world: string): Promise<void> {
    await this.deliver(world, { type: 'refresh' }).catch(() => {});
  }

  /** Sends a request once, without loading the world. A world that is not running gives an empty reply. */
  visit(
    world: string,
    request: Extract<RoomRequest, { type: 'report' | 'announce' | 'save' | 'flush-recording' }>,
  ): Promise<RoomReply> {
    return this.deliver(world, request).catch(() => ({ refused: 'unavailable' }));
  }

  /** Shows this process's players, and those who join meanwhile, how long it is until it stops. */
  countDownTo(stopsAtMs: number): void {
    this.host.stopsAtMs = stopsAtMs;
    for (const live of this.worlds) for (const peer of live.connections.all()) live.warnOfStop(peer);
  }

  /** Runs a job on a stored world while no room has it. Its players are sent off with `code`. */
  async withWorldAtRest(world: string, code: Close, job: (lease: Lease) => Promise<void>): Promise<void> {
    for (let attempt = 0; attempt < 5; attempt++) {
      await this.send(world, { type: 'stop', code });
      const lease = await Lease.take(this.host.store, world, ADMIN_LEASE_HOLDER);
      if (lease === undefined) continue;
      await job(lease).finally(() => lease.release());
      return this.faults.forget(world);
    }
    throw new Refused('unavailable');
  }

  /** Saves and unloads every world. Returns the ids of those whose play was not saved by `untilMs`, or never can be. */
  async stopAll(untilMs: number): Promise<string[]> {
    this.isStopping = true;
    const unsaved = new Set(this.local.keys());
    const stops = [...this.local].map(async ([id, opening]) => {
      const live = await opening.catch(() => undefined);
      if (live === undefined || (await live.stop(Close.serverStopping, untilMs))) unsaved.delete(id);
    });
    await Promise.race([Promise.all(stops), sleep(Math.max(0, untilMs - performance.now()), 0, { ref: false })]);
    return [...unsaved];
  }

  private async deliver(world: string, request: RoomRequest): Promise<RoomReply> {
    const { holder, hasLapsed } = this.local.has(world) ? NOT_LEASED : await this.livingHolderOf(world);
    if (holder === ADMIN_LEASE_HOLDER) return { refused: 'closing' };
    if (holder !== null && !this.local.has(world)) {
      const reply = await callRemoteRoom(holder, request, REMOTE_TIMEOUT_MS[request.type]);
      // Commands may have been run, so they are not sent again.
      return reply ?? { refused: request.type === 'commands' ? 'unavailable' : 'closing' };
    }
    if (!this.local.has(world) && !WAKING_REQUESTS.includes(request.type)) return {};
    if (!this.local.has(world) && hasLapsed) this.takeOver(world);
    // A takeover lasts seconds. Waiting it out late in a request would look to a proxy as if this process had hung.
    if (this.takingOver.has(world)) return { refused: 'closing' };
    const live = await (this.local.get(world) ?? this.open(world));
    return live === undefined ? { refused: 'closing' } : live.handleRequest(request);
  }

  /**
   * Who holds the lease. A lease also lapses while the database is down, so a lease holder that still answers keeps it:
   * it has unsaved play.
   */
  private async livingHolderOf(world: string): Promise<LeaseState> {
    const holding = await leaseStateOf(this.host.store, world);
    if (holding.holder === null || !holding.hasLapsed) return holding;
    const answer = await callRemoteRoom(holding.holder, { type: 'ping' }, REMOTE_TIMEOUT_MS.ping);
    return answer === undefined ? { holder: null, hasLapsed: true } : holding;
  }

  /** If the world fails to load, the next request loads it again and gets the reason. */
  private takeOver(world: string): void {
    this.takingOver.add(world);
    void this.open(world)
      .catch(() => {})
      .then(() => this.takingOver.delete(world));
  }

  private open(world: string): Promise<LiveWorld | undefined> {
    const opening = this.isStopping ? Promise.resolve(undefined) : this.load(world);
    this.local.set(world, opening);
    void opening
      .then(async (live) => {
        if (live === undefined) return;
        this.worlds.add(live);
        const isSaved = await live.runner.closed;
        this.worlds.delete(live);
        if (isSaved) this.host.log.info({ world }, 'unloaded a world');
      })
      .catch(() => {})
      .then(() => this.local.delete(world));
    return opening;
  }

  /** Undefined if another room got the lease first. */
  private async load(id: string): Promise<LiveWorld | undefined> {
    const { store, log, recordings, ticker } = this.host;
    const [roomId, startMs] = [crypto.randomUUID(), performance.now()];
    await this.faults.allowTry(id);
    const lease = await Lease.take(store, id, roomId);
    if (lease === undefined) return undefined;
    try {
      const { world, records } = await openWorld(this.host, lease);
      const rosterSource = { read: () => readRoster(store, id), isShared: !store.isExclusive };
      const roster = await rosterSource.read();
      if (roster === undefined) throw new Refused('bad-key');
      const sink = recordings.sinkFor(id);
      const onFault = (fault: Error): Promise<void> => this.faults.note(id, fault, sink !== undefined);
      const live = await this.openRoom(roomId, {
        id,
        world,
        storage: storageOf(this.host, lease),
        roster,
        rosterSource,
        onFault,
        recorder: sink && new WorldRecorder(world, records, sink, ticker.clock),
      });
      log.info({ world: id, worldName: roster.name, ms: Math.round(performance.now() - startMs) }, 'loaded a world');
      return live;
    } catch (error) {
      await lease.release();
      if (!(error instanceof UnreadableWorld)) throw error;
      log.error({ world: id, cause: error.message }, 'cannot load the world');
      throw new Refused('world-damaged');
    }
  }

  private async openRoom(roomId: string, loaded: LoadedWorld): Promise<LiveWorld> {
    const { store, socketPath } = this.host;
    const room = await createRoom(roomId);
    const live = room.open(socketPath, (transport) => new LiveWorld(this.host, loaded, transport));
    void live.runner.closed.then(async () => {
      if (!store.isExclusive) await sleep(LINGER_MS, 0, { ref: false });
      await room.disconnect(Close.worldRestarting);
    });
    return live;
  }
}

function storageOf({ store, recordings }: DirectoryHost, lease: Lease): Storage {
  return {
    lost: lease.lost,
    save: (...batch) =>
      lease.save(...batch).catch((error) => {
        recordings.noteFailedWrite(error);
        throw error;
      }),
    release: () => lease.release(),
    async backUp(reason) {
      if ((await backUp(store, lease.world, reason)) === undefined) throw new Error('the world is gone');
    },
  };
}
