import { type Clock, sleepOn } from '../clock.ts';
import { type Catalog, createCatalog } from '../content/catalog.ts';
import type { CrewRecord } from '../game/player.ts';
import type { GameView } from '../game/view.ts';
import { type Chunk, MASK_WORDS } from '../hex/chunk.ts';
import type { Point } from '../hex/plane.ts';
import type { Action } from '../protocol/actions.ts';
import type { JoinReply, RequestOf } from '../protocol/api.ts';
import { KEY_ENDINGS } from '../protocol/api.ts';
import type { Endpoint } from '../protocol/api-client.ts';
import type { GameEvent } from '../protocol/events.ts';
import { type Input, idleInput } from '../protocol/input.ts';
import { NoSocket, REFUSALS, Refused } from '../protocol/refusals.ts';
import { type Answers, Close, type Question } from '../protocol/socket/messages.ts';
import type { CrewNotice, News, Notice, Rewind } from '../protocol/socket/notices.ts';
import { type Attention, Connection, type ConnectionHooks, FELL_SILENT, type Standstill } from './connection.ts';
import type { Cue } from './cues.ts';
import { type Gateway, networkGateway } from './gateway.ts';
import { Outbox, type Unsent } from './outbox.ts';

export type ConnectionState =
  | { state: 'open' }
  /** The session reconnects by itself. */
  | { state: 'reconnecting'; why: 'dropped' | 'server-stopping' | 'world-restarting' | 'full' }
  | { state: 'closed'; why: Ending | 'refused' | 'damaged'; message: string };

type Ending = keyof typeof ENDINGS;

/** What a player is told besides the World's events. */
export type SessionNotice =
  | CrewNotice
  | Unsent
  /** The members, a name or the invite may have changed. `admission` is up to date. */
  | { type: 'roster' }
  | { type: 'inviteRenewed' }
  | ({ type: 'rewound' } & Rewind)
  /** What the crew was told while this player's connection was down, the oldest first. */
  | { type: 'missed'; news: News[] };

export interface WorldMap extends Omit<Answers['map'], 'chunks' | 'masks'> {
  /** Each chunk that holds a dug tile, with a bit for each of its cells. */
  masks: Map<Chunk, Uint32Array>;
}

export type Probes = Pick<ConnectionHooks, 'onSocket' | 'onAck'>;

const ENDINGS = {
  left: 'You left the world.',
  replaced: REFUSALS.replaced[1],
  kicked: 'You were kicked from this world. You may join again.',
  banned: 'You were banned from this world.',
  ...KEY_ENDINGS,
  outdated: 'The game has been updated. Reload the page.',
};

const closed = (why: Ending): ConnectionState => ({ state: 'closed', why, message: ENDINGS[why] });

const LINK_AFTER: Record<number, ConnectionState> = {
  [Close.serverStopping]: { state: 'reconnecting', why: 'server-stopping' },
  [Close.worldRestarting]: { state: 'reconnecting', why: 'world-restarting' },
  // Only an attempt to reconnect shows whether the deletion went through.
  [Close.deleted]: { state: 'reconnecting', why: 'world-restarting' },
  [Close.replaced]: closed('replaced'),
  [Close.kicked]: closed('kicked'),
  [Close.banned]: closed('banned'),
  [Close.removed]: closed('removed'),
  [Close.signedOut]: closed('signed-out'),
};

/** The connection's state after a refusal, or undefined if the session should simply try again. */
function linkAfterRefusal({ code, message, isPassing }: Refused, closeCode: number): ConnectionState | undefined {
  if (code === 'world-full' || code === 'server-full') return { state: 'reconnecting', why: 'full' };
  if (code === 'bad-key' && closeCode === Close.deleted) return closed('deleted');
  if (code === 'banned' || code === 'kicked' || code === 'outdated' || code === 'replaced') return closed(code);
  return isPassing ? undefined : { state: 'closed', why: code === 'world-damaged' ? 'damaged' : 'refused', message };
}

const BAD_PING_MS = 300;
const STALL_SHOWN_MS = 3000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 1500;

/** Content never changes under its hash, so all of a process's sessions share it. */
const catalogs = new Map<string, Catalog>();

function listen<T>(listeners: Set<T>, listener: T): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** One player's presence in one world, across reconnections. The page and the headless bot both play through it. */
export class Session {
  /** Fill this in before each `advance`. It is sent on each fixed step for which it would do something. */
  readonly input: Input = idleInput();
  /** A second after it is set to `away`, or `advance` is no longer called, the server takes the player to be away. */
  attention: Attention = 'playing';
  /** Set while a recording is watched. The local player is then the one who is followed, and nothing is sent. */
  playbackSpeed?: number;
  link: ConnectionState = { state: 'open' };
  admission!: JoinReply;
  /** The last time that the owner replaced the game. Undefined until the room has said. */
  rewind?: Rewind | null;
  /** While the server counts down to a stop: when that is, on the session's clock. */
  stopsAtMs?: number;
  private connection!: Connection;
  private readonly outbox = new Outbox();
  private readonly noticeListeners = new Set<(notice: SessionNotice) => void>();
  private readonly eventListeners = new Set<(event: GameEvent | Cue) => void>();
  private readonly linkListeners = new Set<(link: ConnectionState) => void>();

  private constructor(
    private readonly gateway: Gateway,
    private request: RequestOf<'join'>,
    private readonly probes: Probes,
  ) {}

  /** Rejects with `Refused`. */
  static join(server: Endpoint, request: RequestOf<'join'>, probes?: Probes): Promise<Session> {
    return Session.joinThrough(networkGateway(server), request, probes);
  }

  static async joinThrough(gateway: Gateway, request: RequestOf<'join'>, probes: Probes = {}): Promise<Session> {
    const session = new Session(gateway, request, probes);
    await session.connect();
    const { world, key, build } = request;
    session.request = { world, key, build, joinedAtMs: session.admission.joinedAtMs };
    return session;
  }

  get clock(): Clock {
    return this.gateway.clock;
  }

  /**
   * The game, with the local player and their digs predicted. Each reconnection gives a new view, with a new terrain.
   */
  get view(): GameView {
    return this.connection.replica;
  }

  get status(): Standstill {
    return this.connection.status;
  }

  get pingMs(): number {
    return this.connection.roundTrip.ms;
  }

  /** Whether the round trip is near the limit of lag compensation, or the connection has just stalled. */
  get isLineBad(): boolean {
    return this.pingMs > BAD_PING_MS || this.clock.now() - this.connection.stalledAtMs < STALL_SHOWN_MS;
  }

  /** The server tick, with its fraction, at which to draw enemies and shots. */
  get renderTick(): number {
    return this.connection.renderTick;
  }

  /** On this connection: the inputs not yet acknowledged, and how often the server has corrected the prediction. */
  get prediction(): { pending: number; corrections: number } {
    const { pending, corrections } = this.connection.prediction;
    return { pending: pending.length, corrections };
  }

  /** Runs the fixed steps that are due at `nowMs`, on the session's clock. Call it each frame. */
  advance(nowMs: number): void {
    if (this.playbackSpeed === undefined) this.connection.advance(this.input, this.attention, nowMs);
    else {
      this.input.facing = this.view.me.facing;
      this.connection.watch(this.playbackSpeed, nowMs);
    }
  }

  get isWatching(): boolean {
    return this.playbackSpeed !== undefined;
  }

  /** Where to draw a player as of the last `advance`: the local one predicted, the others interpolated. */
  playerPosition(player: number, out: Point): Point {
    return this.connection.playerPosition(player, out);
  }

  /** Sends an action. While disconnected, chat is kept for later, and any other action gives the notice `unsent`. */
  act(action: Action): void {
    if (this.isWatching) return;
    if (this.link.state === 'open') {
      this.outbox.markSent(action);
      this.connection.act(action);
    } else if (this.isClosed || !this.outbox.keep(action))
      this.notify({ type: 'unsent', actions: [action], isCertain: true });
  }

  /** The lines of chat that wait for a reconnection. */
  get waitingChat(): string[] {
    return this.link.state === 'reconnecting' ? this.outbox.waitingChat : [];
  }

  /** The world map, which is no part of the state. This and the other questions give undefined if the socket closes first. */
  fetchMap(): Promise<WorldMap | undefined> {
    return this.ask('map', ({ chunks, masks, ...marks }) => {
      const words = new Uint32Array(Uint8Array.from(masks).buffer);
      return {
        masks: new Map(chunks.map((chunk, at) => [chunk, words.subarray(at * MASK_WORDS, (at + 1) * MASK_WORDS)])),
        ...marks,
      };
    });
  }

  fetchRecord(): Promise<CrewRecord | undefined> {
    return this.ask('record', (record) => record);
  }

  /** Each player's round trip in milliseconds, as the server measures it. */
  fetchRoundTrips(): Promise<Map<number, number> | undefined> {
    return this.ask('roundTrips', (entries) => new Map(entries));
  }

  /** Whether all that this player sees is as the server's World has it, at one and the same tick. */
  async audit(): Promise<boolean | undefined> {
    const parts = await this.differences();
    return parts && parts.length === 0;
  }

  /** The parts of the view that fail an `audit`, such as `tiles` or `enemies`. */
  differences(): Promise<string[] | undefined> {
    const { replica } = this.connection;
    return this.ask('audit', (digest) => replica.differences(digest));
  }

  /** This method and the next two each return a function that removes the listener. */
  onEvent(listener: (event: GameEvent | Cue) => void): () => void {
    return listen(this.eventListeners, listener);
  }

  onNotice(listener: (notice: SessionNotice) => void): () => void {
    return listen(this.noticeListeners, listener);
  }

  onLink(listener: (link: ConnectionState) => void): () => void {
    return listen(this.linkListeners, listener);
  }

  /** Cuts the socket as a bad network would. The session then comes back by itself. */
  drop(): void {
    this.connection.end();
  }

  async leave(): Promise<void> {
    this.setLink(closed('left'));
    await this.connection.leave();
  }

  private ask<Q extends Question, T>(question: Q, read: (answer: Answers[Q]) => T): Promise<T | undefined> {
    return new Promise((resolve) => this.connection.ask(question, (answer) => resolve(answer && read(answer))));
  }

  private get isClosed(): boolean {
    return this.link.state === 'closed';
  }

  private setLink(link: ConnectionState): void {
    if (this.isClosed) return;
    this.link = link;
    for (const listener of this.linkListeners) listener(link);
  }

  private notify(notice: SessionNotice): void {
    for (const listener of this.noticeListeners) listener(notice);
  }

  private takeNotice(notice: Notice): void {
    if (notice.type === 'actionsHandled') this.outbox.acknowledge(notice.count);
    else if (notice.type === 'roster') this.takeRoster(notice);
    else if (notice.type === 'stopping') this.stopsAtMs = this.clock.now() + notice.inMs;
    else if (notice.type !== 'resumed') this.notify(notice);
    else {
      const { resend, unsent } = this.outbox.settle(notice, this.admission.player);
      if (notice.missed.length > 0) this.notify({ type: 'missed', news: notice.missed });
      for (const one of unsent) this.notify(one);
      for (const action of resend) this.act(action);
    }
  }

  private takeRoster({ worldName, invite, playerName, role, rewind }: Extract<Notice, { type: 'roster' }>): void {
    const before = { invite: this.admission.invite, rewind: this.rewind };
    this.admission = {
      ...this.admission,
      world: { ...this.admission.world, name: worldName },
      invite,
      playerName,
      role,
    };
    this.rewind = rewind;
    if (invite !== before.invite) this.notify({ type: 'inviteRenewed' });
    if (rewind !== null && before.rewind !== undefined && rewind.atMs !== before.rewind?.atMs)
      this.notify({ type: 'rewound', ...rewind });
    this.notify({ type: 'roster' });
  }

  private async connect(resumeFromTick?: number): Promise<void> {
    const admission = await this.gateway.join({ ...this.request, resumeFromTick });
    const catalog =
      catalogs.get(admission.contentHash) ?? createCatalog(await this.fetchContent(admission.contentHash));
    catalogs.set(admission.contentHash, catalog);
    let hasSocket = false;
    const connection = new Connection(this.gateway, catalog, admission, {
      ...this.probes,
      onSocket: (socket) => {
        hasSocket = true;
        this.probes.onSocket?.(socket);
      },
      onEvent: (event) => {
        for (const listener of this.eventListeners) listener(event);
      },
      onOpen: () => {
        this.admission = admission;
        this.connection = connection;
        this.setLink({ state: 'open' });
      },
      onNotice: (notice) => this.takeNotice(notice),
      onClose: (code) => void this.reconnect(code),
    });
    await connection.open().catch((error) => Promise.reject(hasSocket ? error : new NoSocket()));
  }

  /** Any failure to fetch the content counts as temporary, so that joining is tried again. */
  private fetchContent(hash: string): ReturnType<Gateway['fetchContent']> {
    return this.gateway.fetchContent(hash).catch(() => Promise.reject(new Refused('unavailable')));
  }

  private async reconnect(closeCode: number): Promise<void> {
    this.stopsAtMs = undefined;
    this.outbox.markDropped(this.admission.seat.sessionId);
    this.setLink(LINK_AFTER[closeCode] ?? { state: 'reconnecting', why: 'dropped' });
    if (closeCode === FELL_SILENT) await this.gateway.clearDeadConnections();
    // Each jump in a recording is a reconnection.
    for (
      let waitMs = this.isWatching ? 1 : FIRST_RETRY_MS;
      !this.isClosed;
      waitMs = Math.min(LAST_RETRY_MS, waitMs * 2)
    ) {
      await sleepOn(this.clock, waitMs * (0.75 + this.gateway.chance() / 2));
      try {
        if (!this.isClosed) await this.connect(this.view.tick);
        if (this.isClosed) await this.connection.leave();
        return;
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        const link = linkAfterRefusal(error, closeCode);
        if (link !== undefined) this.setLink(link);
      }
    }
  }
}
