import { Protocol } from '@colyseus/core';
import { TRANSIENT_NAMES } from '../../../shared/game/transients.ts';
import { MOTION } from '../../../shared/protocol/socket/messages.ts';
import { MotionWriter } from '../../../shared/protocol/socket/motion.ts';
import type { RunnerState, TickSummary } from '../../runner/ports.ts';
import type { World } from '../../world/world.ts';
import type { Connections } from '../clients/connections.ts';
import type { Peer } from '../clients/peer.ts';
import type { StateEncoder } from '../internals.ts';
import type { Projection } from './projection.ts';

/** An idle room still sends an update this often, to show its clients that it is alive. */
const HEARTBEAT_SECONDS = 3;
/** Ticks between updates while players act, and while they do not. While any enemy hunts, each tick has one. */
const UPDATE_TICKS = { busy: 2, quiet: 5 };

/** Sends its clients each update of a World, which is a patch of the schema and a motion, and then their messages. */
export class Publisher {
  /** Commands have run since the last update. */
  private isBusy = false;
  private ticks = 0;

  constructor(
    private readonly world: World,
    private readonly projection: Projection,
    private readonly connections: Connections,
    private readonly serializer: StateEncoder,
  ) {}

  /** Call after each tick. False if no update was due. */
  publishIfDue({ hadCommands, isUrgent, second }: TickSummary, state: RunnerState): boolean {
    this.isBusy ||= hadCommands;
    this.ticks++;
    if (second === undefined && !isUrgent && !this.isDue) return false;
    const isHeartbeat = second !== undefined && (second % HEARTBEAT_SECONDS === 0 || this.world.status.vote !== null);
    // A windup or a fuse changes nothing while it lasts, but a bot must see its time run out.
    const { enemies, fuses } = this.world;
    this.publish(state, isHeartbeat || (state === 'running' && enemies.size + fuses.size > 0));
    return true;
  }

  /** Sends each client what has changed for it. A new tick number alone is sent only as a heartbeat. */
  publish(state: RunnerState, isHeartbeat = false): void {
    const { projection, connections } = this;
    const { status } = projection.state;
    this.isBusy = false;
    status.saveFailing = state === 'held';
    status.waiting = state === 'waiting';
    status.shaking = this.world.upheaval !== null;
    connections.updateViewers();
    projection.sync();
    // News is always sent after a motion with its tick, so that a client's last tick says what it has missed.
    this.queueUpdates(isHeartbeat || connections.hasNews);
    connections.sendMessages();
  }

  private get isDue(): boolean {
    const { world } = this;
    if (world.enemies.size + world.shots.size > 0 || this.connections.isAwaited) return true;
    const isBusy = this.isBusy || TRANSIENT_NAMES.some((name) => world[name].size > 0);
    return this.ticks % UPDATE_TICKS[isBusy ? 'busy' : 'quiet'] === 0;
  }

  /** A patch has the same bytes that Colyseus's `Room.broadcastPatch` would send. */
  private queueUpdates(isForced: boolean): void {
    const { encoder } = this.serializer;
    const { hasChanges } = encoder;
    const cursor = { offset: 1 };
    encoder.sharedBuffer[0] = Protocol.ROOM_STATE_PATCH;
    if (hasChanges) encoder.encode(cursor);
    const sharedEnd = cursor.offset;
    for (const peer of this.connections.all()) {
      const { socket } = peer;
      if (!socket.hasState) continue;
      const { view } = socket;
      const hasViewChanged = view.changes.size > 0;
      cursor.offset = sharedEnd;
      const patch = hasChanges || hasViewChanged ? encoder.encodeView(view, sharedEnd, cursor) : [];
      const isPatched = patch.length > 1;
      if (isPatched) socket.queue(patch);
      this.queueMotion(peer, hasViewChanged, isForced || isPatched);
    }
    if (!hasChanges) return;
    encoder.discardChanges();
    this.serializer.needFullEncode = true;
  }

  private queueMotion({ socket, viewer, inbox }: Peer, hasViewChanged: boolean, isForced: boolean): void {
    if (viewer === undefined) return;
    const { tick } = this.world;
    const motion = new MotionWriter([Protocol.ROOM_DATA_BYTES, MOTION]);
    motion.signed(tick - viewer.tick);
    motion.whole(inbox.acked - viewer.acked);
    const { length } = motion.bytes;
    this.projection.motion.write(viewer, hasViewChanged, motion);
    if (!isForced && motion.bytes.length === length && inbox.acked === viewer.acked) return;
    viewer.tick = tick;
    viewer.acked = inbox.acked;
    socket.queue(motion.bytes);
  }
}
