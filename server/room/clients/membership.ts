import { Close } from '../../../shared/protocol/socket/messages.ts';
import type { Roster, RosterEntry } from '../../store/members/roster.ts';
import type { Connections } from './connections.ts';
import type { Peer } from './peer.ts';
import type { Ticket } from './seats.ts';

function reasonToLeave(
  ticket: Ticket,
  member?: RosterEntry,
): 'removed' | 'banned' | 'kicked' | 'signedOut' | undefined {
  if (member === undefined) return 'removed';
  if (member.isBanned) return 'banned';
  if (member.isKicked) return 'kicked';
  return member.keyHashes.includes(ticket.keyHash) ? undefined : 'signedOut';
}

export interface RosterSource {
  /** Undefined if the world is gone. */
  read(): Promise<Roster | undefined>;
  /** Other processes can change the members, and may fail to say so. */
  readonly isShared: boolean;
}

/**
 * Keeps a room in step with the stored members. The database decides who may stay, so a ban takes effect even if the
 * message that announces it is lost.
 */
export class Membership {
  /** The last reading failed, so a change may be waiting. */
  private isStale = false;
  private reading: Promise<void> = Promise.resolve();
  private queued?: Promise<void>;

  constructor(
    private roster: Roster,
    private readonly source: RosterSource,
    private readonly connections: Connections,
  ) {}

  /** Resolves after a reading that began later than this call. Never rejects. */
  refresh(): Promise<void> {
    this.queued ??= this.reading.then(() => {
      this.queued = undefined;
      this.reading = this.readAndApply();
      return this.reading;
    });
    return this.queued;
  }

  /** Call once a second. */
  refreshIfUnsure(): void {
    if (this.source.isShared || this.isStale) void this.refresh();
  }

  /** Sends a new connection its roster, which is read again if the player became a member after the last reading. */
  welcome(peer: Peer): void {
    if (this.roster.members.has(peer.ticket.player)) this.sendRoster(peer);
    else void this.refresh().then(() => this.sendRoster(peer));
  }

  /** Tells a connection its own name and role, and the world's name and invite. */
  private sendRoster({ ticket, notices }: Peer): void {
    const { name: worldName, invite, rewind, members } = this.roster;
    const member = members.get(ticket.player);
    if (member === undefined) return;
    notices.push({ type: 'roster', worldName, invite, rewind, playerName: member.name, role: member.role });
  }

  private async readAndApply(): Promise<void> {
    // A ticket that is issued during the reading may be newer than what it finds.
    const tickets = this.connections.tickets();
    const roster = await this.source.read().catch(() => undefined);
    this.isStale = roster === undefined;
    if (roster === undefined) return;
    const before = this.roster;
    this.roster = roster;
    this.expel(tickets);
    this.announceChanges(before);
    if (roster.version === before.version && roster.invite === before.invite) return;
    for (const peer of this.connections.all()) this.sendRoster(peer);
  }

  private expel(tickets: Ticket[]): void {
    const announced = new Set<number>();
    for (const ticket of tickets) {
      const member = this.roster.members.get(ticket.player);
      const why = reasonToLeave(ticket, member);
      if (why === undefined) continue;
      this.connections.expel(ticket, Close[why]);
      if (why === 'signedOut' || announced.has(ticket.player)) continue;
      announced.add(ticket.player);
      this.connections.announce({ type: 'sentAway', name: member?.name ?? ticket.name, why });
    }
  }

  private announceChanges(before: Roster): void {
    const { roster, connections } = this;
    if (roster.name !== before.name) connections.announce({ type: 'worldRenamed', name: roster.name });
    for (const [player, { name, role }] of roster.members) {
      const was = before.members.get(player)?.role ?? role;
      if (role !== was) connections.announce({ type: 'roleChanged', player, name, role });
    }
  }
}
