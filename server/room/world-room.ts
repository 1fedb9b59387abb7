import { type Client, CloseCode, matchMaker, Room } from '@colyseus/core';
import { Encoder } from '@colyseus/schema';
import { Close } from '../../shared/protocol/socket/messages.ts';
import type { WorldState } from '../../shared/protocol/socket/state.ts';
import type { Peer } from './clients/peer.ts';
import { RESERVED_SECONDS } from './clients/seats.ts';
import { ColyseusSocket, filterFrames, serializerOf, switchOffTimers } from './internals.ts';
import type { LiveWorld, Transport } from './live-world.ts';
import type { RoomReply, RoomRequest } from './room-requests.ts';

/** Why a client left, by close code, for the log. Any other code is a connection that was lost or cut. */
const REASONS_TO_LEAVE: Record<number, string> = {
  ...Object.fromEntries(Object.entries(Close).map(([why, code]) => [code, why])),
  [CloseCode.CONSENTED]: 'quit',
  // A browser sends this code when its page is closed.
  [CloseCode.GOING_AWAY]: 'quit',
};

const ROOM_NAME = 'world';

/** A world that is played, or a recording that is watched. */
export type RoomContents = Pick<LiveWorld, 'connections' | 'connect' | 'disconnect' | 'handleRequest' | 'abandon'>;

/** Call once, before `createRoom`. */
export function defineRoom(): void {
  // Above the largest part of a state that all clients share. Past it, Colyseus can corrupt what a joiner gets.
  Encoder.BUFFER_SIZE = 128 * 1024;
  matchMaker.defineRoomType(ROOM_NAME, WorldRoom);
}

export async function createRoom(roomId: string): Promise<WorldRoom> {
  await matchMaker.handleCreateRoom(ROOM_NAME, {}, undefined, roomId);
  return matchMaker.getLocalRoomById(roomId) as WorldRoom;
}

/** The Colyseus room of one World: its seats, its sockets and its state. */
export class WorldRoom extends Room<{ state: WorldState }> {
  override autoDispose = false;
  override seatReservationTimeout = RESERVED_SECONDS;
  live!: RoomContents;

  override onCreate(): void {
    switchOffTimers(this);
    filterFrames(this, ({ userData }, bytes) => this.live.connections.receive((userData as Peer).socket, bytes));
  }

  /** `socketPath` is the first part of the path of this process's sockets. */
  open<Contents extends RoomContents>(socketPath: string, make: (transport: Transport) => Contents): Contents {
    const listing = { name: this.roomName, roomId: this.roomId, processId: socketPath };
    const contents = make({
      reserveSeat: async (sessionId) => ({
        ...(await matchMaker.reserveSeatFor(
          listing as Parameters<typeof matchMaker.reserveSeatFor>[0],
          {},
          { sessionId },
        )),
        processId: socketPath,
      }),
      adopt: (state) => {
        this.state = state;
        return serializerOf(this);
      },
    });
    this.live = contents;
    return contents;
  }

  /** Other processes call this by name. */
  handleRequest(request: RoomRequest): Promise<RoomReply> {
    return this.live.handleRequest(request);
  }

  override onJoin(client: Client): void {
    client.userData = this.live.connect(new ColyseusSocket(client));
  }

  override onLeave({ userData }: Client, code = 0): void {
    if (userData !== undefined) this.live.disconnect(userData as Peer, REASONS_TO_LEAVE[code] ?? 'dropped');
  }

  override onUncaughtException(error: Error, method: string): void {
    // A join with a ticket that was cancelled throws by design.
    if (method !== 'onJoin') this.live.abandon(error);
  }
}
