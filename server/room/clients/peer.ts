import { getMessageBytes, Protocol } from '@colyseus/core';
import type { StateView } from '@colyseus/schema';
import type { BlowLanded } from '../../../shared/features/health/messages.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { GameEvent } from '../../../shared/protocol/events.ts';
import type { Question } from '../../../shared/protocol/socket/messages.ts';
import type { Notice } from '../../../shared/protocol/socket/notices.ts';
import type { RoomHost } from '../host.ts';
import type { Viewer } from '../schema/projection.ts';
import { Inbox } from './inbox.ts';
import { RateLimit } from './rate-limit.ts';
import type { Ticket } from './seats.ts';

/** A client with more than this waiting in its socket has stopped reading. The limit fits two of the largest maps. */
export const MAX_BACKLOG_BYTES = 2 ** 21;

/** A browser answers a ping by itself, even for a tab that is asleep. */
const PING_EVERY_TICKS = 2 * TICKS_PER_SECOND;

/** The server's end of a client's socket: a WebSocket, or an in-memory one. */
export interface ClientSocket {
  readonly sessionId: string;
  readonly view: StateView;
  /** The client has been sent the room's full state, so patches make sense to it. */
  readonly hasState: boolean;
  /** Sent, and not yet taken by the network. */
  readonly backlogBytes: number;
  /** The bytes are copied, so the encoder may reuse them. */
  queue(frame: ArrayLike<number>): void;
  flush(): void;
  ping(): void;
  onPong(listener: () => void): void;
  close(code: number): void;
  /** Closes the socket with no closing handshake. */
  terminate(): void;
}

/** One connection to a room. */
export class Peer {
  readonly inbox: Inbox;
  /** Far above the 20 inputs a second of an honest client, and what it sends at once after a stall. */
  readonly frames = new RateLimit(300, 600);
  readonly answers = new RateLimit(2, 4);
  /** Questions that wait for the end of a tick, or for their rate limit. */
  readonly questions = new Set<Question>();
  readonly events: (GameEvent | BlowLanded)[] = [];
  readonly notices: Notice[] = [];
  /** Set once the client has the room's full state. */
  viewer?: Viewer;
  ticksWaited = 0;
  /** Ticks since the client's last frame or pong. */
  silentTicks = 0;
  private actionsAcknowledged = 0;
  private lastPingMs = 0;
  private pingSentAtMs?: number;
  private ticksToPing = 0;

  constructor(
    readonly socket: ClientSocket,
    readonly ticket: Ticket,
    private readonly host: RoomHost,
  ) {
    this.inbox = new Inbox(ticket.player, () => host.metrics.droppedInputs.inc());
    socket.onPong(() => {
      this.silentTicks = 0;
      if (this.pingSentAtMs === undefined) return;
      this.lastPingMs = host.ticker.clock.now() - this.pingSentAtMs;
      this.pingSentAtMs = undefined;
      host.metrics.roundTripSeconds.observe(this.lastPingMs / 1000);
    });
  }

  /** Its last round trip or, if that is longer, how long its pong has been awaited. */
  get pingMs(): number {
    const nowMs = this.host.ticker.clock.now();
    return Math.round(Math.max(this.lastPingMs, nowMs - (this.pingSentAtMs ?? nowMs)));
  }

  /** Call once a tick, also while the World stands still. */
  tick(): void {
    this.silentTicks++;
    if (--this.ticksToPing <= 0 && this.pingSentAtMs === undefined) {
      this.ticksToPing = PING_EVERY_TICKS;
      this.pingSentAtMs = this.host.ticker.clock.now();
      this.socket.ping();
    }
    this.frames.refill();
    this.answers.refill();
    this.inbox.refill();
  }

  /** Queues a message, as the same bytes that Colyseus's `Client.send` would send. */
  queue(type: number, message: unknown): void {
    this.socket.queue(getMessageBytes.raw(Protocol.ROOM_DATA, type, message));
  }

  acknowledgeActions(): void {
    const count = this.inbox.actionsHandled;
    if (count > this.actionsAcknowledged) this.notices.push({ type: 'actionsHandled', count });
    this.actionsAcknowledged = count;
  }
}
