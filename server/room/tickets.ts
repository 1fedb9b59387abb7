export const SEAT_SECONDS = 10;

/** Who a reserved seat is for. */
export interface Ticket {
  player: number;
  name: string;
  /** It was asked for with the admin token, so the limits for each address do not apply. */
  isExempt: boolean;
}

/** A room's seats that are reserved and not yet taken, by session id. A player has at most one. */
export class Tickets {
  private readonly issued = new Map<string, Ticket & { untilMs: number }>();

  /** Those who hold one that has not run out. */
  players(): number[] {
    for (const [sessionId, { untilMs }] of this.issued) if (untilMs < performance.now()) this.issued.delete(sessionId);
    return [...this.issued.values()].map(({ player }) => player);
  }

  /** Gives the session id. */
  issue(ticket: Ticket): string {
    const sessionId = crypto.randomUUID();
    this.cancel(ticket.player);
    this.issued.set(sessionId, { ...ticket, untilMs: performance.now() + SEAT_SECONDS * 1000 });
    return sessionId;
  }

  get(sessionId: string): Ticket | undefined {
    return this.issued.get(sessionId);
  }

  cancel(player: number): void {
    for (const [sessionId, ticket] of this.issued) if (ticket.player === player) this.issued.delete(sessionId);
  }
}
