import { ClientState, Protocol } from '@colyseus/core';
import type { Encoder } from '@colyseus/schema';
import type { Peer } from './peer.ts';

const FINAL_BINARY_FRAME = 0x82;
const MAX_SHORT_PAYLOAD = 125;
const MEDIUM_PAYLOAD = 126;

/**
 * Sends each client its patch: the same bytes as `Room.broadcastPatch` would. That takes two allocations outside the
 * heap and a vectored write for each client, which were a fifth of a busy room's time. This copies the shared part and
 * the view's part once, behind their WebSocket header, and writes that. The copy also keeps a slow socket's queued patch
 * from being overwritten by the next.
 */
export function sendPatches(encoder: Encoder, peers: Iterable<Peer>): void {
  const cursor = { offset: 1 };
  encoder.sharedBuffer[0] = Protocol.ROOM_STATE_PATCH;
  encoder.encode(cursor);
  const sharedEnd = cursor.offset;
  for (const { client, socket, tcp } of peers) {
    const { view } = client;
    if (client.state !== ClientState.JOINED || view === undefined || socket.readyState !== socket.OPEN) continue;
    cursor.offset = sharedEnd;
    // Chunks that enter or leave the view are rare, and go the library's way.
    const bytes = view.changes.size > 0 ? encoder.encodeView(view, sharedEnd, cursor) : encoder.encode(cursor, view);
    if (bytes.length > 0xffff) socket.send(Buffer.from(bytes));
    else tcp.write(framed(bytes));
  }
  encoder.discardChanges();
}

function framed(payload: Uint8Array): Buffer {
  const isShort = payload.length <= MAX_SHORT_PAYLOAD;
  const frame = Buffer.allocUnsafe(payload.length + (isShort ? 2 : 4));
  frame[0] = FINAL_BINARY_FRAME;
  frame[1] = isShort ? payload.length : MEDIUM_PAYLOAD;
  if (!isShort) frame.writeUInt16BE(payload.length, 2);
  frame.set(payload, frame.length - payload.length);
  return frame;
}
