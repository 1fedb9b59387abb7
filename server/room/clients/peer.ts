import type { Socket } from 'node:net';
import type { Client } from '@colyseus/core';
import type { WebSocket } from 'ws';
import type { GameEvent } from '../../../shared/protocol/events.ts';
import { MAX_INPUTS_PER_FRAME } from '../../../shared/protocol/limits.ts';
import type { Question } from '../../../shared/protocol/messages.ts';
import type { Notice } from '../../../shared/protocol/notices.ts';
import { Outbox } from '../outbox.ts';
import type { Viewer } from '../schema/projection.ts';
import { Inbox, RateLimit } from './inbox.ts';
import type { Ticket } from './seats.ts';

/** A client with more than this waiting in its socket has stopped reading. It holds two of the largest maps. */
export const MAX_BACKLOG_BYTES = 2 ** 21;

/** One connection to a room. */
export class Peer {
  readonly inbox: Inbox;
  readonly outbox = new Outbox();
  /** Far above the 20 inputs a second of an honest client, and what it sends at once after a stall. */
  readonly frames = new RateLimit(300, 600);
  readonly answers = new RateLimit(2, 4);
  /** Questions that wait for the end of a tick, or for their rate limit. */
  readonly questions = new Set<Question>();
  readonly events: GameEvent[] = [];
  readonly notices: Notice[] = [];
  /** Set once the client has the room's full state. */
  viewer?: Viewer;
  ticksWaited = 0;
  /** Since its last frame or pong. */
  silentTicks = 0;
  private actionsAcknowledged = 0;
  private isReading = true;
  private readonly tcp: Socket;

  constructor(
    readonly client: Client,
    readonly ticket: Ticket,
  ) {
    this.inbox = new Inbox(ticket.player);
    this.tcp = Reflect.get(this.socket, '_socket');
    this.socket.on('pong', () => {
      this.silentTicks = 0;
    });
  }

  get socket(): WebSocket {
    return this.client.ref as WebSocket;
  }

  /** Its frames come every few ticks. */
  get isSteering(): boolean {
    return this.silentTicks <= MAX_INPUTS_PER_FRAME && this.viewer !== undefined;
  }

  /**
   * Inputs are of use only at a tick, so a player who sends them is read only just before one. Waking for each frame as
   * it comes, with cold caches, costs as much as the game does. `pause` would not do: it goes on reading.
   */
  setReading(isReading: boolean): void {
    if (isReading === this.isReading) return;
    this.isReading = isReading;
    const handle = Reflect.get(this.tcp, '_handle');
    if (isReading) handle?.readStart();
    else handle?.readStop();
  }

  flush(): void {
    this.outbox.flush(this.socket.readyState === this.socket.OPEN ? this.tcp : undefined);
  }

  acknowledgeActions(): void {
    const count = this.inbox.actionsHandled;
    if (count > this.actionsAcknowledged) this.notices.push({ type: 'actionsHandled', count });
    this.actionsAcknowledged = count;
  }

  /** Closes the socket with no closing handshake. `ws` would otherwise go on to parse the thousands of frames that it has already read. */
  terminate(): void {
    Reflect.get(this.socket, '_receiver')._loop = false;
    this.socket.terminate();
  }
}
