import { Close } from '../../../shared/protocol/socket/messages.ts';
import { clearChanges } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';
import { Connections } from '../clients/connections.ts';
import type { ClientSocket, Peer } from '../clients/peer.ts';
import { Seating } from '../clients/seating.ts';
import type { RoomHost } from '../host.ts';
import { encoderIn } from '../internals.ts';
import type { Transport } from '../live-world.ts';
import type { RoomReply, RoomRequest } from '../room-requests.ts';
import { Projection } from '../schema/projection.ts';
import { Publisher } from '../schema/publisher.ts';
import type { RoomContents } from '../world-room.ts';

/** A World that a playback steps, in a room. Its viewer is sent what `player` was, and what they send is dropped. */
export class ShownWorld implements RoomContents {
  readonly connections: Connections;
  private readonly seating: Seating;
  private readonly publisher: Publisher;

  constructor(
    private readonly host: RoomHost,
    readonly world: World,
    readonly player: number,
    transport: Transport,
  ) {
    clearChanges(world);
    const projection = new Projection(world);
    this.connections = new Connections(world, projection, host);
    this.seating = new Seating(transport.reserveSeat, host, world, this.connections);
    this.publisher = new Publisher(world, projection, this.connections, encoderIn(transport.adopt(projection.state)));
  }

  get hasViewer(): boolean {
    return [...this.connections.all()].some(({ viewer }) => viewer !== undefined);
  }

  async handleRequest(request: RoomRequest): Promise<RoomReply> {
    return request.type === 'admit' ? this.seating.admit(request.ticket) : {};
  }

  connect(socket: ClientSocket): Peer {
    const ticket = this.connections.seats.claim(socket.sessionId);
    if (ticket === undefined) throw new Error('the seat is no longer valid');
    return this.connections.add(socket, ticket);
  }

  disconnect({ socket }: Peer): void {
    this.connections.onClosed(socket, true);
  }

  abandon(error: Error): void {
    this.host.log.error({ err: error }, 'could not show the recording');
    this.connections.closeAll(Close.worldRestarting);
  }

  /** Call once a tick. */
  show(isPlaying: boolean, isHeartbeat: boolean): void {
    this.connections.collect([], 'running');
    this.publisher.publish(isPlaying ? 'running' : 'waiting', isHeartbeat);
    this.connections.dropSlowReaders();
    clearChanges(this.world);
  }
}
