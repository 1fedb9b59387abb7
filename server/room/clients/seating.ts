import type { World } from '../../world/world.ts';
import type { RoomHost } from '../host.ts';
import type { RoomReply } from '../room-requests.ts';
import type { Connections } from './connections.ts';
import type { Ticket } from './seats.ts';

/** Gives what a client needs to open the socket of a session. */
export type ReserveSeat = (sessionId: string) => Promise<NonNullable<RoomReply['seating']>['seat']>;

/** Decides who gets a seat in a room. Nothing is awaited between counting the seats and taking one. */
export class Seating {
  constructor(
    private readonly reserve: ReserveSeat,
    private readonly host: RoomHost,
    private readonly world: World,
    private readonly connections: Connections,
  ) {}

  checkVacancy(isExempt: boolean): RoomReply {
    return { refused: this.refusalOf({ isExempt }) };
  }

  async admit(ticket: Ticket): Promise<RoomReply> {
    const refused = this.isSuperseded(ticket) ? 'replaced' : this.refusalOf(ticket);
    if (refused !== undefined) return { refused };
    const { seats } = this.connections;
    const { contentHash } = this.host;
    const seat = await this.reserve(seats.reserve(ticket)).catch(() => seats.free(ticket));
    if (seat === undefined) return { refused: 'unavailable' };
    const { genesis } = this.world.terrain.generator;
    return { seating: { seat, contentHash, genesis, joinedAtMs: ticket.joinedAtMs } };
  }

  /** Whether the player has since joined on another device, to which one that reconnects by itself gives way. */
  private isSuperseded({ player, joinedAtMs, resumeFromTick }: Ticket): boolean {
    if (resumeFromTick === undefined) return false;
    const { connections } = this;
    const present = [...[...connections.all()].map(({ ticket }) => ticket), ...connections.seats.reservedTickets()];
    return present.some((other) => other.player === player && other.joinedAtMs > joinedAtMs);
  }

  private refusalOf({ player, isOwner, isExempt, resumeFromTick }: Partial<Ticket>): RoomReply['refused'] {
    const seated = this.connections.seatedPlayers();
    if (player !== undefined && seated.has(player)) return undefined;
    // The owner may have been one over the limit before the world reloaded, and be the first one back.
    const extraSeats = resumeFromTick !== undefined && this.connections.tickets().some((one) => one.isOwner) ? 1 : 0;
    if (!isOwner && seated.size >= this.world.status.options.maxPlayers + extraSeats) return 'world-full';
    return isExempt || this.host.hasFreeSeat() ? undefined : 'server-full';
  }
}
