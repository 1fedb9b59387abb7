import { type Client, ClientState } from '@colyseus/core';
import { type Encoder, StateView } from '@colyseus/schema';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { Close, EVENTS, type Question, Up } from '../../shared/protocol/messages.ts';
import type { Metrics } from '../metrics.ts';
import type { Command } from '../world/commands.ts';
import { crewRecord } from '../world/views.ts';
import type { World } from '../world/world.ts';
import { Atlas, audit } from './answers.ts';
import { readFrame } from './frames.ts';
import { inSlices } from './in-slices.ts';
import { sendPatches } from './patches.ts';
import { MAX_BACKLOG_BYTES, Peer } from './peer.ts';
import type { Projection } from './projection.ts';
import type { Ticket } from './tickets.ts';

/** A player who is cut off stays in the world this long, so that pulling the plug is no way out of a fight. */
const LINGER_TICKS = 5 * TICKS_PER_SECOND;
const HANDSHAKE_TICKS = 10 * TICKS_PER_SECOND;

/** A room's connections: who is there, what they ask of the World, and what they are told besides the state. */
export class Audience {
  /** A client is waiting for its first view. */
  hasNewcomer = false;
  private readonly peers = new Map<Client, Peer>();
  /** The ticks left for each player who has no connection. */
  private readonly lingering = new Map<number, number>();
  private readonly arrivals: Command[] = [];
  private readonly atlas: Atlas;
  private mapping: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly world: World,
    private readonly projection: Projection,
    private readonly metrics: Metrics,
  ) {
    this.atlas = new Atlas(world);
  }

  get size(): number {
    return this.peers.size;
  }

  /** Those who are in the world, or will be at the next tick. */
  players(): number[] {
    return [...[...this.peers.values()].map(({ ticket }) => ticket.player), ...this.lingering.keys()];
  }

  /** A second connection of one player takes over from the first. */
  add(client: Client, ticket: Ticket): void {
    this.dismiss(ticket.player, Close.replaced);
    client.view = new StateView();
    this.hasNewcomer = true;
    this.lingering.delete(ticket.player);
    this.peers.set(client, new Peer(client, ticket));
    this.arrivals.push({ type: 'join', player: ticket.player, name: ticket.name });
  }

  /** Does nothing for a connection that was already replaced. */
  remove(client: Client): void {
    const peer = this.peers.get(client);
    if (peer === undefined) return;
    this.peers.delete(client);
    peer.setReading(true);
    if (peer.viewer !== undefined) this.projection.removeViewer(peer.viewer);
    client.view?.dispose();
    this.lingering.set(peer.ticket.player, LINGER_TICKS);
  }

  /** Closes one player's connection, or everyone's. */
  dismiss(player: number | 'everyone', code: Close): void {
    for (const { client, ticket } of this.peers.values()) {
      if (player !== 'everyone' && ticket.player !== player) continue;
      this.remove(client);
      client.leave(code);
    }
  }

  /** True if the frame is Colyseus's to handle. */
  receive(client: Client, bytes: Buffer): boolean {
    const peer = this.peers.get(client);
    if (peer === undefined) return false;
    const frame = readFrame(bytes);
    if (frame === undefined) this.cut(peer, 'garbage');
    else if (!peer.frames.take()) this.cut(peer, 'flood');
    else if (frame.type === 'input') peer.inbox.addInput(frame.input);
    else if (frame.type === 'question') peer.questions.add(frame.question);
    else if (frame.type === 'protocol') return true;
    else if (!peer.inbox.addAction(frame.action) && peer.events.length === 0)
      peer.events.push({ type: 'refused', reason: 'too-fast' });
    return false;
  }

  setReading(isReading: boolean): void {
    for (const peer of this.peers.values()) peer.setReading(isReading || !peer.isSteering);
  }

  /** This tick's joins, leaves, inputs and actions. */
  collect(commands: Command[]): void {
    if (this.arrivals.length > 0) commands.push(...this.arrivals.splice(0));
    for (const [player, ticks] of this.lingering) {
      if (ticks > 1) this.lingering.set(player, ticks - 1);
      else if (this.lingering.delete(player)) commands.push({ type: 'leave', player });
    }
    for (const peer of this.peers.values()) peer.inbox.drainInto(commands);
  }

  /** Between the step and the patch. */
  prepare(): void {
    this.hasNewcomer = false;
    for (const peer of this.peers.values()) {
      const { client, ticket } = peer;
      const player = peer.viewer === undefined ? this.world.crew.get(ticket.player) : undefined;
      if (player !== undefined && client.state === ClientState.JOINED) {
        peer.viewer = this.projection.addViewer(client.sessionId, player, client.view);
      }
      if (peer.viewer !== undefined) peer.viewer.own.ack = peer.inbox.acked % 256;
      else if (++peer.ticksWaited > HANDSHAKE_TICKS) this.cut(peer, 'handshake');
      else this.hasNewcomer = true;
    }
  }

  patch(encoder: Encoder): void {
    sendPatches(encoder, this.peers.values());
  }

  /** Right after the patch, so that events and answers fit the state that the client has by then. */
  tell(): void {
    const { crewEvents, privateEvents } = this.world.changes;
    for (const peer of this.peers.values()) {
      const { client, events, questions } = peer;
      if (crewEvents.length > 0) events.push(...crewEvents);
      for (const { player, event } of privateEvents) if (player === peer.ticket.player) events.push(event);
      if (peer.viewer === undefined) continue;
      if (events.length > 0) client.send(EVENTS, events.splice(0));
      if (questions.size > 0) for (const question of questions) this.answer(peer, question);
    }
  }

  /** Once a second is often enough: a tick adds little. */
  dropSlowReaders(): void {
    for (const peer of this.peers.values())
      if (peer.socket.bufferedAmount > MAX_BACKLOG_BYTES) this.cut(peer, 'slow-reader');
  }

  private answer({ client, viewer, answers, questions }: Peer, question: Question): void {
    if (!answers.take()) return;
    questions.delete(question);
    if (question === 'audit') client.send(Up.audit, audit(this.world, viewer?.chunks ?? []));
    else if (question === 'record') client.send(Up.record, crewRecord(this.world));
    else {
      // One at a time, so that nobody gets a map that is half drawn.
      this.mapping = this.mapping.then(
        async () => this.peers.has(client) && client.send(Up.map, await inSlices(this.atlas.draw())),
      );
    }
  }

  private cut(peer: Peer, reason: 'garbage' | 'flood' | 'handshake' | 'slow-reader'): void {
    this.metrics.refusals.inc({ reason });
    this.remove(peer.client);
    peer.cut();
  }
}
