import type { Socket } from 'node:net';
import { type Client, ClientState, Room, type SchemaSerializer } from '@colyseus/core';
import { type Encoder, StateView } from '@colyseus/schema';
import type { WebSocket } from 'ws';
import type { WorldState } from '../../shared/protocol/socket/state.ts';
import type { ClientSocket } from './clients/peer.ts';

/* Every place where the server reaches past a public API. Check each when you upgrade Colyseus, `ws` or Node. */

/**
 * The private parts of a `SchemaSerializer`. It sends joiners the full state from a cache, which each patch must
 * invalidate.
 */
export interface StateEncoder {
  encoder: Encoder;
  needFullEncode: boolean;
}

export function encoderIn(serializer: SchemaSerializer<WorldState>): StateEncoder {
  return serializer as unknown as StateEncoder;
}

export function serializerOf(room: Room): SchemaSerializer<WorldState> {
  return Reflect.get(room, '_serializer');
}

/** Without a timestep, a room with no patch rate gets a timer of Colyseus's own, which costs a twentieth of a fight. */
export function switchOffTimers(room: Room): void {
  room.setTimestep(() => {}, 2 ** 30);
  room.patchRate = null;
  room.setTimestep(undefined);
}

/** Colyseus has no hook for raw frames. It gets only those that `mayPass` lets through. */
export function filterFrames(room: Room, mayPass: (client: Client, bytes: Buffer) => boolean): void {
  const handle = Reflect.get(Room.prototype, '_onMessage') as (client: Client, bytes: Buffer) => void;
  Reflect.set(room, '_onMessage', (client: Client, bytes: Buffer) => {
    if (mayPass(client, bytes)) handle.call(room, client, bytes);
  });
}

const FINAL_BINARY_FRAME = 0x82;
/** A WebSocket header holds a length of up to 125 itself, or one of these marks and then the length in 2 or 8 bytes. */
const MAX_SHORT_PAYLOAD = 125;
const MEDIUM_PAYLOAD = 126;
const LONG_PAYLOAD = 127;

function framed(payload: ArrayLike<number>): Buffer {
  const { length } = payload;
  const lengthBytes = length <= MAX_SHORT_PAYLOAD ? 0 : length <= 0xffff ? 2 : 8;
  const frame = Buffer.allocUnsafe(2 + lengthBytes + length);
  frame[0] = FINAL_BINARY_FRAME;
  frame[1] = lengthBytes === 0 ? length : lengthBytes === 2 ? MEDIUM_PAYLOAD : LONG_PAYLOAD;
  if (lengthBytes === 2) frame.writeUInt16BE(length, 2);
  if (lengthBytes === 8) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.set(payload, 2 + lengthBytes);
  return frame;
}

/**
 * A Colyseus client's WebSocket. All that it is sent in a tick is one write to the TCP socket under `ws`. The library
 * itself makes two allocations outside the heap and a vectored write for each message, which costs a twentieth of a
 * busy server's time.
 */
export class ColyseusSocket implements ClientSocket {
  readonly sessionId: string;
  readonly view = new StateView();
  private readonly ws: WebSocket;
  private readonly tcp: Socket;
  private readonly frames: Buffer[] = [];

  constructor(private readonly client: Client) {
    this.sessionId = client.sessionId;
    this.ws = client.ref as WebSocket;
    this.tcp = Reflect.get(this.ws, '_socket');
    client.view = this.view;
  }

  get hasState(): boolean {
    return this.client.state === ClientState.JOINED;
  }

  get backlogBytes(): number {
    return this.ws.bufferedAmount;
  }

  queue(frame: ArrayLike<number>): void {
    this.frames.push(framed(frame));
  }

  flush(): void {
    const { frames, ws } = this;
    if (frames.length === 0) return;
    if (ws.readyState === ws.OPEN) this.tcp.write(frames.length === 1 ? frames[0] : Buffer.concat(frames));
    frames.length = 0;
  }

  ping(): void {
    this.ws.ping();
  }

  onPong(listener: () => void): void {
    this.ws.on('pong', listener);
  }

  close(code: number): void {
    this.client.leave(code);
  }

  terminate(): void {
    this.ws.terminate();
  }
}
