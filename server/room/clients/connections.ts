import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { CutReason } from '../../../shared/protocol/refusal-words.ts';
import { Close, EVENTS, NOTICES, type Question, Up } from '../../../shared/protocol/socket/messages.ts';
import type { CrewNotice } from '../../../shared/protocol/socket/notices.ts';
import type { CommandSource, RunnerState } from '../../runner/ports.ts';
import type { Command } from '../../step/commands.ts';
import { crewRecord } from '../../world/views.ts';
import type { World } from '../../world/world.ts';
import type { RoomHost } from '../host.ts';
import { audit, WorldMapCache } from '../schema/answers.ts';
import type { Projection } from '../schema/projection.ts';
import { readFrame } from './frames.ts';
import { NewsLog } from './news-log.ts';
import { type ClientSocket, MAX_BACKLOG_BYTES, Peer } from './peer.ts';
import { Presence } from './presence.ts';
import { Seats, type Ticket } from './seats.ts';

/** A player stays in the world this long after they were last heard from, and a stall this long ends their connection. */
const LINGER_TICKS = 4.75 * TICKS_PER_SECOND;
const HANDSHAKE_TICKS = 10 * TICKS_PER_SECOND;

/** A room's connections: who is there, what they ask of the World, and what they are told besides the state. */
export class Connections implements CommandSource {
  readonly seats: Seats;
  /** By player: how often their connection was lost since the world was loaded. */
  readonly drops = new Map<number, number>();
  private readonly peers = new Map<ClientSocket, Peer>();
  /** The ticks left in the World for each player who has no connection. */
  private readonly lingering = new Map<number, number>();
  /** How each player's last connection ended, so that their client can tell which of its actions arrived. */
  private readonly endings = new Map<number, { sessionId: string; actionsHandled: number; tick: number }>();
  private readonly joins: Command[] = [];
  private readonly notices: CrewNotice[] = [];
  private readonly log = new NewsLog();
  private readonly mapCache: WorldMapCache;
  private readonly presence: Presence;

  constructor(
    private readonly world: World,
    private readonly projection: Projection,
    private readonly host: RoomHost,
    /** For the log of refusals. */
    private readonly worldId?: string,
  ) {
    this.seats = new Seats(host.ticker.clock);
    this.presence = new Presence(world);
    this.mapCache = new WorldMapCache(world, host.ticker.clock);
  }

  get size(): number {
    return this.peers.size;
  }

  /** A client is waiting for its first view, for chunks, a notice or an answer. */
  get isAwaited(): boolean {
    for (const { viewer, notices, questions } of this.peers.values())
      if (viewer === undefined || notices.length + questions.size > 0) return true;
    return this.notices.length > 0 || this.projection.isBehind;
  }

  /** The whole crew is about to be told something. */
  get hasNews(): boolean {
    return this.notices.length + this.world.changes.crewEvents.length > 0;
  }

  get asksToWait(): boolean {
    return this.presence.asksToWait;
  }

  /** A seat is reserved, or there is news for a dropped player who may yet come back. */
  get expectsPlayers(): boolean {
    const hasMissed = ({ player }: Ticket): boolean =>
      this.log.missedBy(player, this.endings.get(player)?.tick ?? Infinity).length > 0;
    return this.seats.reservedTickets().length > 0 || this.seats.heldTickets().some(hasMissed);
  }

  all(): Iterable<Peer> {
    return this.peers.values();
  }

  roundTrips(): [player: number, ms: number][] {
    return [...this.all()].map(({ ticket, pingMs }) => [ticket.player, pingMs]);
  }

  /** The tickets of all seats: connected, reserved or held. */
  tickets(): Ticket[] {
    const { peers, seats } = this;
    return [...[...peers.values()].map(({ ticket }) => ticket), ...seats.reservedTickets(), ...seats.heldTickets()];
  }

  /** Those who count toward the limits on players. */
  seatedPlayers(): Set<number> {
    return new Set([...this.tickets().map(({ player }) => player), ...this.lingering.keys()]);
  }

  /** A second connection of one player takes over from the first. */
  add(socket: ClientSocket, ticket: Ticket): Peer {
    const { player, name, resumeFromTick } = ticket;
    for (const peer of this.peers.values()) if (peer.ticket.player === player) this.close(peer, Close.replaced);
    const peer = new Peer(socket, ticket, this.host);
    this.presence.arrive(player);
    this.lingering.delete(player);
    this.peers.set(socket, peer);
    this.joins.push({ type: 'join', player, name });
    if (resumeFromTick !== undefined) {
      const missed = this.log.missedBy(player, resumeFromTick);
      peer.notices.push({ type: 'resumed', missed, previous: this.endings.get(player) });
    }
    return peer;
  }

  /** The socket has closed. Does nothing if the room closed it. */
  onClosed(socket: ClientSocket, isByChoice: boolean): void {
    const peer = this.peers.get(socket);
    if (peer === undefined) return;
    this.remove(peer);
    if (!isByChoice) this.noteDrop(peer);
  }

  /** Takes a seat away. Its player leaves the World at the next tick, unless the key was only signed out. */
  expel(ticket: Ticket, code: Close): void {
    this.seats.free(ticket);
    for (const peer of this.peers.values()) if (peer.ticket === ticket) this.close(peer, code);
    if (code !== Close.signedOut && this.lingering.has(ticket.player)) this.lingering.set(ticket.player, 0);
  }

  closeAll(code: Close): void {
    for (const peer of this.peers.values()) this.close(peer, code);
  }

  /** Queues a notice for the whole crew, which goes out with the next update. */
  announce(notice: CrewNotice): void {
    this.notices.push(notice);
  }

  /** Handles a client's frame. True if it should be passed on to Colyseus. */
  receive(socket: ClientSocket, bytes: Buffer): boolean {
    const peer = this.peers.get(socket);
    if (peer === undefined) return false;
    peer.silentTicks = 0;
    const frame = readFrame(bytes);
    if (frame === undefined) this.cut(peer, 'garbage');
    else if (!peer.frames.take()) this.cut(peer, 'flood');
    else if (frame.type === 'protocol') return true;
    else if (frame.type === 'question') peer.questions.add(frame.question);
    else {
      this.presence.hear(peer.ticket.player, frame.type === 'presence' ? frame.isInMenu : undefined);
      if (frame.type === 'inputs') for (const input of frame.inputs) peer.inbox.addInput(input);
      else if (frame.type === 'action' && !peer.inbox.addAction(frame.action) && peer.events.length === 0)
        peer.events.push({ type: 'refused', reason: 'too-fast' });
    }
    return false;
  }

  /** This tick's joins, leaves, inputs and actions. Silence is counted here, so a server that stalls drops nobody. */
  collect(commands: Command[], state: RunnerState): void {
    if (this.joins.length > 0) commands.push(...this.joins.splice(0));
    this.presence.collect(commands, state !== 'held');
    for (const peer of this.peers.values()) {
      peer.tick();
      if (state !== 'held') peer.inbox.drainInto(commands);
      if (peer.silentTicks >= LINGER_TICKS) this.cut(peer, 'silent');
    }
    for (const [player, ticks] of this.lingering) {
      if (ticks > 1) this.lingering.set(player, ticks - 1);
      else {
        this.lingering.delete(player);
        this.presence.forget(player);
        commands.push({ type: 'leave', player });
      }
    }
  }

  /** Between the step and the update: gives newcomers their view. */
  updateViewers(): void {
    for (const peer of this.peers.values()) {
      const { socket, ticket } = peer;
      const player = peer.viewer === undefined ? this.world.crew.get(ticket.player) : undefined;
      if (player !== undefined && socket.hasState) {
        peer.viewer = this.projection.addViewer(socket.sessionId, player, socket.view);
      }
      if (peer.viewer === undefined && ++peer.ticksWaited > HANDSHAKE_TICKS) this.cut(peer, 'handshake');
    }
  }

  /** Sends the update and, right after it, the messages, so that events, notices and answers fit the state that the client has by then. */
  sendMessages(): void {
    const { crewEvents, privateEvents } = this.world.changes;
    const { hasNews } = this;
    for (const peer of this.peers.values()) {
      const { events, notices } = peer;
      if (hasNews) {
        events.push(...crewEvents);
        notices.push(...this.notices);
      }
      for (const { player, event } of privateEvents) if (player === peer.ticket.player) events.push(event);
      if (peer.viewer !== undefined) this.queueMessages(peer);
      peer.socket.flush();
    }
    if (hasNews) this.log.add(this.world.tick, crewEvents, this.notices.splice(0));
  }

  private queueMessages(peer: Peer): void {
    const { events, notices, questions } = peer;
    peer.acknowledgeActions();
    if (notices.length > 0) peer.queue(NOTICES, notices.splice(0));
    if (events.length > 0) peer.queue(EVENTS, events.splice(0));
    if (questions.size > 0) for (const question of questions) this.answer(peer, question);
  }

  /**
   * Disconnects clients that have stopped reading. Once a second is often enough, since a tick adds little to a
   * backlog.
   */
  dropSlowReaders(): void {
    for (const peer of this.peers.values())
      if (peer.socket.backlogBytes > MAX_BACKLOG_BYTES) this.cut(peer, 'slow-reader');
  }

  private answer(peer: Peer, question: Question): void {
    if (peer.viewer === undefined || !peer.answers.take()) return;
    peer.questions.delete(question);
    if (question === 'audit') peer.queue(Up.audit, audit(this.world, peer.viewer));
    else if (question === 'record') peer.queue(Up.record, crewRecord(this.world));
    else if (question === 'map') void this.sendMap(peer);
    else peer.queue(Up.roundTrips, this.roundTrips());
  }

  /** Sends the world map. If drawing it fails, the client is told that there is no map this time. */
  private async sendMap(peer: Peer): Promise<void> {
    const map = await this.mapCache.drawInTurn().catch((err) => this.host.log.error({ err }, 'could not draw a map'));
    if (!this.peers.has(peer.socket)) return;
    peer.queue(Up.map, map);
    peer.socket.flush();
  }

  private remove(peer: Peer): void {
    const { socket, ticket, viewer, inbox, silentTicks } = peer;
    this.peers.delete(socket);
    this.lingering.set(ticket.player, LINGER_TICKS - silentTicks);
    if (viewer !== undefined) {
      this.projection.removeViewer(viewer);
      const tick = this.world.tick - silentTicks;
      this.endings.set(ticket.player, { sessionId: socket.sessionId, actionsHandled: inbox.actionsHandled, tick });
    }
    socket.view.dispose();
  }

  private noteDrop({ ticket }: Peer): void {
    this.seats.hold(ticket);
    this.drops.set(ticket.player, (this.drops.get(ticket.player) ?? 0) + 1);
    this.host.metrics.drops.inc();
  }

  private close(peer: Peer, code: Close): void {
    this.remove(peer);
    peer.socket.close(code);
  }

  private cut(peer: Peer, reason: CutReason): void {
    this.host.metrics.refusals.inc({ reason, world: this.worldId, playerName: peer.ticket.name });
    this.remove(peer);
    if (reason === 'silent' || reason === 'slow-reader') this.noteDrop(peer);
    peer.socket.terminate();
  }
}
