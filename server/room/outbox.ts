import type { Socket } from 'node:net';
import { getMessageBytes, Protocol } from '@colyseus/core';

const FINAL_BINARY_FRAME = 0x82;
/** A WebSocket header holds a length of up to 125 itself, or one of these marks and then the length in 2 or 8 bytes. */
const MAX_SHORT_PAYLOAD = 125;
const MEDIUM_PAYLOAD = 126;
const LONG_PAYLOAD = 127;

function framed(payload: Uint8Array): Buffer {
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
 * What one client is sent in one tick, as a single write to the socket under `ws`. The library's way takes two allocations
 * outside the heap and a vectored write for each message, which were a fifth of a busy room's time.
 */
export class Outbox {
  private readonly frames: Buffer[] = [];

  /** The bytes are copied, so the encoder may reuse them. */
  addBytes(payload: Uint8Array): void {
    this.frames.push(framed(payload));
  }

  /** The same bytes as `Client.send` would send. */
  addMessage(type: number, message: unknown): void {
    this.addBytes(getMessageBytes.raw(Protocol.ROOM_DATA, type, message));
  }

  flush(tcp: Socket | undefined): void {
    const { frames } = this;
    if (frames.length === 0) return;
    tcp?.write(frames.length === 1 ? frames[0] : Buffer.concat(frames));
    frames.length = 0;
  }
}
