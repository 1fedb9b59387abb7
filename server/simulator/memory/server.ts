import { createHash } from 'node:crypto';
import { type Client, CloseCode, SchemaSerializer } from '@colyseus/core';
import { type Logger, pino } from 'pino';
import type { JoinReply, RequestOf } from '../../../shared/protocol/api.ts';
import { Refused } from '../../../shared/protocol/refusals.ts';
import type { WorldState } from '../../../shared/protocol/socket/state.ts';
import type { Gateway, WorldSocket } from '../../../shared/replica/gateway.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { Metrics } from '../../metrics.ts';
import { type RecordingSink, WorldRecorder } from '../../recording/recorder.ts';
import type { RoomHost } from '../../room/host.ts';
import { LiveWorld } from '../../room/live-world.ts';
import type { RoomReply, RoomRequest } from '../../room/room-requests.ts';
import type { CommandSource, TurnWatcher } from '../../runner/ports.ts';
import { Ticker } from '../../runner/ticker.ts';
import { loadWorld } from '../../save/load.ts';
import { takeUnsaved } from '../../save/save.ts';
import type { Roster } from '../../store/members/roster.ts';
import type { World } from '../../world/world.ts';
import { TurnedClock } from './clock.ts';
import { MemoryDisk } from './disk.ts';
import type { Line } from './line.ts';
import { MemorySocket } from './socket.ts';

export interface Attachments {
  watcher: TurnWatcher;
  sources: CommandSource[];
}

export interface MemoryOptions {
  log?: Logger;
  recordTo?: RecordingSink;
  /**
   * Called at each load. The watcher that it returns sees each change once, since patches then go out at every tick.
   */
  attach?(world: World): Attachments;
  /** Called before each load but the first, with the World that was unloaded. It may replace the disk's records. */
  beforeReload?(unloaded: World): void;
}

const ID = 'in-memory';

/** One world with its real runner, room logic and wire format, and with no process, socket, database or real time. */
export class MemoryServer {
  readonly clock = new TurnedClock();
  readonly disk = new MemoryDisk(this.clock);
  readonly roster: Roster = { version: 0, name: 'A world', invite: 'invite', rewind: null, members: new Map() };
  /** The errors that the world's ticks have thrown. */
  readonly faults: Error[] = [];
  readonly host: RoomHost;
  /** Undefined while the world is unloaded. */
  live?: LiveWorld;
  /** Whether the world was fully saved when it last unloaded. */
  wasSaved = true;
  refusesJoins = false;
  private serializer = new SchemaSerializer<WorldState>();
  private isFresh = true;

  /** `world` is the one that was last loaded. */
  constructor(
    public world: World,
    private readonly options: MemoryOptions = {},
  ) {
    this.disk.write(runToEnd(takeUnsaved(world)));
    this.host = {
      contentHash: createHash('sha256').update(JSON.stringify(world.catalog.content)).digest('hex'),
      ticker: new Ticker(this.clock),
      metrics: new Metrics(),
      log: options.log ?? pino({ level: 'silent' }, { write() {} }),
      hasFreeSeat: () => true,
    };
  }

  /** Adds a member, whose key is their name, and returns their player number. */
  addMember(name: string): number {
    const player = Math.max(0, ...this.roster.members.keys()) + 1;
    this.roster.members.set(player, { name, role: 'guest', isBanned: false, isKicked: false, keyHashes: [name] });
    return player;
  }

  load(): LiveWorld {
    if (this.live !== undefined) return this.live;
    if (!this.isFresh) {
      this.options.beforeReload?.(this.world);
      this.world = runToEnd(loadWorld(this.world.catalog.content, this.disk.records));
    }
    this.isFresh = false;
    const { world, roster } = this;
    const { recordTo } = this.options;
    const { watcher, sources = [] } = this.options.attach?.(world) ?? {};
    const rosterSource = { read: async () => structuredClone(roster), isShared: false };
    const onFault = async (fault: Error): Promise<void> => void this.faults.push(fault);
    const live = new LiveWorld(
      this.host,
      {
        id: ID,
        world,
        storage: this.disk.takeLease(),
        roster: structuredClone(roster),
        rosterSource,
        onFault,
        watcher,
        recorder: recordTo && new WorldRecorder(world, this.disk.records, recordTo, this.clock),
      },
      {
        updatesEveryTick: watcher !== undefined,
        reserveSeat: async (sessionId) => ({ name: 'world', roomId: ID, processId: ID, sessionId }),
        adopt: (state) => {
          this.serializer = new SchemaSerializer();
          this.serializer.reset(state);
          return this.serializer;
        },
      },
    );
    live.runner.sources.unshift(...sources);
    void live.runner.closed.then((isSaved) => {
      this.wasSaved = isSaved;
      this.live = undefined;
    });
    this.live = live;
    return live;
  }

  /** Rejects with `Refused`. */
  async send(request: RoomRequest): Promise<RoomReply> {
    const reply = await this.load().handleRequest(request);
    const { refused, message } = reply;
    if (refused !== undefined) throw new Refused(refused === 'closing' ? 'unavailable' : refused, message);
    return reply;
  }

  gateway(line: Line): Gateway {
    const crossing = async (): Promise<void> => {
      await new Promise<void>(line.channel());
      if (line.isDown || this.refusesJoins) throw new Refused('unreachable');
    };
    return {
      clock: this.clock,
      chance: () => line.random.next(),
      clearDeadConnections: async () => {},
      fetchContent: async () => this.world.catalog.content,
      join: (request) => crossing().then(() => this.admit(request).finally(crossing)),
      openSocket: ({ sessionId }) => crossing().then(() => this.connect(new MemorySocket(sessionId, line))),
    };
  }

  private async admit({ key, resumeFromTick, joinedAtMs = this.clock.now() }: RequestOf<'join'>): Promise<JoinReply> {
    const { members, invite, name: worldName } = this.roster;
    const [player, member] = [...members].find(([, { keyHashes }]) => keyHashes.includes(key)) ?? [];
    if (player === undefined || member === undefined) throw new Refused('bad-key');
    const { name, role } = member;
    const ticket = {
      player,
      name,
      isExempt: true,
      isOwner: role === 'owner',
      keyHash: key,
      resumeFromTick,
      joinedAtMs,
    };
    const { seating } = await this.send({ type: 'admit', ticket });
    if (seating === undefined) throw new Refused('unavailable');
    return { ...seating, world: { id: ID, name: worldName }, player, playerName: name, role, invite, cookieKey: '' };
  }

  private connect(socket: MemorySocket): WorldSocket {
    const { live } = this;
    if (live === undefined) throw new Refused('unavailable');
    const peer = live.connect(socket);
    socket.room = {
      receive: (frame) => live.connections.receive(socket, frame),
      onClosed: (code) => live.disconnect(peer, code === CloseCode.CONSENTED ? 'quit' : 'dropped'),
    };
    socket.queue(this.serializer.getFullState({ view: socket.view } as Client));
    socket.flush();
    return socket.client;
  }
}
