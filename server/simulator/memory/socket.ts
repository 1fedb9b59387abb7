import { CloseCode, Protocol } from '@colyseus/core';
import { StateView } from '@colyseus/schema';
import { Room } from '@colyseus/sdk';
import { WorldState } from '../../../shared/protocol/socket/state.ts';
import type { ClientSocket } from '../../room/clients/peer.ts';
import type { Line } from './line.ts';

/** Colyseus's own client, with memory in place of its WebSocket. */
class ClientEnd extends Room<unknown, WorldState> {
  constructor(send: (frame: Uint8Array) => void, close: () => void) {
    super('world', WorldState);
    this.connection = { isOpen: true, send, close } as Room['connection'];
  }

  receive(data: Uint8Array): void {
    this.onMessageCallback({ data } as MessageEvent);
  }
}

interface RoomEnd {
  /** Handles a client's frame. True if it should be passed on to Colyseus. */
  receive(frame: Buffer): boolean;
  onClosed(code: number): void;
}

/** Both ends of a game socket in memory. It carries the same bytes as a WebSocket would. */
export class MemorySocket implements ClientSocket {
  readonly view = new StateView();
  readonly hasState = true;
  readonly backlogBytes = 0;
  readonly client: ClientEnd;
  room?: RoomEnd;
  private readonly up: ReturnType<Line['channel']>;
  private readonly down: ReturnType<Line['channel']>;
  private frames: Uint8Array[] = [];
  private hearPong?: () => void;
  private isClientOpen = true;

  constructor(
    readonly sessionId: string,
    private readonly line: Line,
  ) {
    this.up = line.channel('up');
    this.down = line.channel('down');
    this.client = new ClientEnd(
      (frame) => this.sendUp(Buffer.from(frame)),
      () => {
        this.isClientOpen = false;
        this.up(() => this.closeRoomEnd(CloseCode.NO_STATUS_RECEIVED));
      },
    );
    line.cuts.add(this.cut);
  }

  queue(frame: ArrayLike<number>): void {
    this.frames.push(new Uint8Array(frame));
  }

  flush(): void {
    const { frames } = this;
    if (frames.length === 0) return;
    this.frames = [];
    this.down(() => {
      for (const frame of frames) if (this.isClientOpen) this.client.receive(frame);
    });
  }

  ping(): void {
    this.down(() => this.isClientOpen && this.up(() => this.hearPong?.()));
  }

  onPong(listener: () => void): void {
    this.hearPong = listener;
  }

  close(code: number): void {
    this.closeRoomEnd(code);
    this.down(() => this.closeClientEnd(code));
  }

  terminate(): void {
    this.close(CloseCode.ABNORMAL_CLOSURE);
  }

  private readonly cut = (): void => {
    this.closeRoomEnd(CloseCode.ABNORMAL_CLOSURE);
    this.closeClientEnd(CloseCode.ABNORMAL_CLOSURE);
  };

  private sendUp(frame: Buffer): void {
    this.up(() => {
      if (!this.room?.receive(frame)) return;
      if (frame[0] === Protocol.LEAVE_ROOM) this.close(CloseCode.CONSENTED);
      else if (frame[0] === Protocol.PING) this.queue(frame);
      this.flush();
    });
  }

  private closeRoomEnd(code: number): void {
    const { room } = this;
    this.room = undefined;
    room?.onClosed(code);
  }

  private closeClientEnd(code: number): void {
    this.isClientOpen = false;
    this.line.cuts.delete(this.cut);
    this.client.onLeave.invoke(code);
  }
}
