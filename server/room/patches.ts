import { ClientState, Protocol } from '@colyseus/core';
import type { Encoder } from '@colyseus/schema';
import type { Peer } from './clients/peer.ts';

/** Puts each client's patch in its outbox: the same bytes as `Room.broadcastPatch` would send. */
export function queuePatches(encoder: Encoder, peers: Iterable<Peer>): void {
  const cursor = { offset: 1 };
  encoder.sharedBuffer[0] = Protocol.ROOM_STATE_PATCH;
  encoder.encode(cursor);
  const sharedEnd = cursor.offset;
  for (const { client, outbox } of peers) {
    const { view } = client;
    if (client.state !== ClientState.JOINED || view === undefined) continue;
    cursor.offset = sharedEnd;
    // Chunks that enter or leave the view are rare, and go the library's way.
    outbox.addBytes(view.changes.size > 0 ? encoder.encodeView(view, sharedEnd, cursor) : encoder.encode(cursor, view));
  }
  encoder.discardChanges();
}
