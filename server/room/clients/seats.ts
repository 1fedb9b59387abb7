import type { Clock } from '../../../shared/clock.ts';

export const RESERVED_SECONDS = 10;
/** A player whose connection dropped finds their place still free for this long. */
const HELD_MS = 60_000;

/** Who a seat is for. */
export interface Ticket {
  player: number;
  name: string;
  /** The seat was requested with the admin token, so the limits for each address and for the server do not apply. */
  isExempt: boolean;
  isOwner: boolean;
  /** The hash of the key that the player came with. */
  keyHash: string;
  /** When the player last joined by hand on this device. */
  joinedAtMs: number;
  /** Set when a session reconnects by itself: the last tick that it saw. */
  resumeFromTick?: number;
}

/** A room's seats that have no connection: those reserved for a join, and those held after a drop. */
export class Seats {
  /** By session id. */
  private readonly reserved = new Map<string, { ticket: Ticket; untilMs: number }>();
  /** By player. */
  private readonly held = new Map<number, { ticket: Ticket; untilMs: number }>();

  constructor(private readonly clock: Clock) {}

  reservedTickets(): Ticket[] {
    return this.unexpired(this.reserved);
  }

  heldTickets(): Ticket[] {
    return this.unexpired(this.held);
  }

  /** Reserves a seat and returns its session id. A player has at most one reservation. */
  reserve(ticket: Ticket): string {
    const sessionId = crypto.randomUUID();
    for (const [id, seat] of this.reserved) if (seat.ticket.player === ticket.player) this.reserved.delete(id);
    this.reserved.set(sessionId, { ticket, untilMs: this.clock.now() + RESERVED_SECONDS * 1000 });
    return sessionId;
  }

  ticketOf(sessionId: string): Ticket | undefined {
    return this.reserved.get(sessionId)?.ticket;
  }

  /** Turns a reservation into a connection's ticket, once. */
  claim(sessionId: string): Ticket | undefined {
    const ticket = this.ticketOf(sessionId);
    this.reserved.delete(sessionId);
    if (ticket !== undefined) this.held.delete(ticket.player);
    return ticket;
  }

  hold(ticket: Ticket): void {
    this.held.set(ticket.player, { ticket, untilMs: this.clock.now() + HELD_MS });
  }

  free(ticket: Ticket): void {
    for (const seats of [this.reserved, this.held] as Map<unknown, { ticket: Ticket }>[])
      for (const [key, seat] of seats) if (seat.ticket === ticket) seats.delete(key);
  }

  private unexpired<Key>(seats: Map<Key, { ticket: Ticket; untilMs: number }>): Ticket[] {
    for (const [key, { untilMs }] of seats) if (untilMs < this.clock.now()) seats.delete(key);
    return [...seats.values()].map(({ ticket }) => ticket);
  }
}
