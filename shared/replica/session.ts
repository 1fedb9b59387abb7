import { type Catalog, createCatalog } from '../content/catalog.ts';
import type { Gravestone } from '../game/things.ts';
import type { CrewRecord, GameView } from '../game/view.ts';
import { type Chunk, MASK_WORDS } from '../hex/chunk.ts';
import type { Point } from '../hex/plane.ts';
import type { Action } from '../protocol/actions.ts';
import type { Admission, RequestOf } from '../protocol/api.ts';
import { callApi, type Endpoint, fetchContent } from '../protocol/api-client.ts';
import type { GameEvent } from '../protocol/events.ts';
import { type Input, idleInput } from '../protocol/input.ts';
import { type Answers, Close, type Question } from '../protocol/messages.ts';
import { Refused } from '../protocol/refusals.ts';
import { Connection, type ConnectionHooks } from './connection.ts';
import type { Cue } from './cues.ts';

export type Link =
  | { state: 'open' }
  /** It comes back by itself. */
  | { state: 'reconnecting'; why: 'dropped' | 'server-stopping' | 'world-restarting' }
  | { state: 'closed'; why: 'left' | 'replaced' | 'kicked' | 'deleted' | 'outdated' | 'refused'; message: string };

export interface WorldMap {
  /** Each chunk that holds a dug tile, with a bit for each of its cells. */
  masks: Map<Chunk, Uint32Array>;
  graves: Omit<Gravestone, 'id'>[];
}

export type Probes = Pick<ConnectionHooks, 'onSocket' | 'onAck'>;

const LINK_AFTER: Record<number, Link> = {
  [Close.serverStopping]: { state: 'reconnecting', why: 'server-stopping' },
  [Close.worldRestarting]: { state: 'reconnecting', why: 'world-restarting' },
  [Close.replaced]: { state: 'closed', why: 'replaced', message: 'You joined this world from another tab or device.' },
  [Close.kicked]: { state: 'closed', why: 'kicked', message: 'The owner removed you from the world.' },
  [Close.deleted]: { state: 'closed', why: 'deleted', message: 'The owner deleted this world.' },
};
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
  link: Link = { state: 'open' };
  admission!: Admission;
  private connection!: Connection;
  private readonly eventListeners = new Set<(event: GameEvent | Cue) => void>();
  private readonly linkListeners = new Set<(link: Link) => void>();

  private constructor(
    readonly server: Endpoint,
    private request: RequestOf<'join'>,
    private readonly probes: Probes,
  ) {}

  /** Rejects with `Refused`. */
  static async join(server: Endpoint, request: RequestOf<'join'>, probes: Probes = {}): Promise<Session> {
    const session = new Session(server, request, probes);
    await session.connect();
    session.request = { world: request.world, key: request.key, build: request.build };
    return session;
  }

  /** With the own player and their digs predicted. Each reconnection gives a new one, with a new terrain. */
  get view(): GameView {
    return this.connection.replica;
  }

  /** `shaking`: the world is paused for a collapse or a ritual. `saveFailing`: the server cannot save just now. */
  get status(): { shaking: boolean; saveFailing: boolean } {
    return this.connection.status;
  }

  get pingMs(): number {
    return this.connection.pingMs;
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

  /** Runs the fixed steps that are due at `nowMs`, on the clock of `performance.now`. Call it each frame. */
  advance(nowMs: number): void {
    this.connection.advance(this.input, nowMs);
  }

  /** Where to draw a player as of the last `advance`: the own one predicted, the others interpolated. */
  playerPosition(player: number, out: Point): Point {
    return this.connection.playerPosition(player, out);
  }

  act(action: Action): void {
    this.connection.act(action);
  }

  /** The world map, which is no part of the state. This and the next two give undefined if the socket closes first. */
  fetchMap(): Promise<WorldMap | undefined> {
    return this.ask('map', ({ chunks, masks, graves }) => {
      const words = new Uint32Array(Uint8Array.from(masks).buffer);
      return {
        masks: new Map(chunks.map((chunk, at) => [chunk, words.subarray(at * MASK_WORDS, (at + 1) * MASK_WORDS)])),
        graves,
      };
    });
  }

  fetchRecord(): Promise<CrewRecord | undefined> {
    return this.ask('record', (record) => record);
  }

  /** Whether the tiles and lanterns that this player sees are those of the server's World, at one and the same tick. */
  audit(): Promise<boolean | undefined> {
    const { tiles } = this.connection.replica;
    return this.ask('audit', ({ chunks, digests, lanterns }) => {
      const agrees = (chunk: Chunk, at: number): boolean => {
        const { digest, isComparable } = tiles.digest(chunk);
        return tiles.has(chunk) && (digest === digests[at] || !isComparable);
      };
      return chunks.every(agrees) && lanterns.join() === this.connection.replica.lanterns.join();
    });
  }

  /** Each of these two returns the function that ends the listening. */
  onEvent(listener: (event: GameEvent | Cue) => void): () => void {
    return listen(this.eventListeners, listener);
  }

  onLink(listener: (link: Link) => void): () => void {
    return listen(this.linkListeners, listener);
  }

  /** Cuts the socket as a bad network would. The session then comes back by itself. */
  drop(): void {
    this.connection.end();
  }

  async leave(): Promise<void> {
    this.setLink({ state: 'closed', why: 'left', message: 'You left the world.' });
    await this.connection.leave();
  }

  private ask<Q extends Question, T>(question: Q, read: (answer: Answers[Q]) => T): Promise<T | undefined> {
    return new Promise((resolve) => this.connection.ask(question, (answer) => resolve(answer && read(answer))));
  }

  private get isClosed(): boolean {
    return this.link.state === 'closed';
  }

  private setLink(link: Link): void {
    if (this.isClosed) return;
    this.link = link;
    for (const listener of this.linkListeners) listener(link);
  }

  private async connect(): Promise<void> {
    const admission = await callApi(this.server, 'join', this.request);
    const catalog =
      catalogs.get(admission.contentHash) ?? createCatalog(await this.fetchContent(admission.contentHash));
    catalogs.set(admission.contentHash, catalog);
    const connection = new Connection(catalog, admission, {
      ...this.probes,
      onEvent: (event) => {
        for (const listener of this.eventListeners) listener(event);
      },
      onClose: (code) => void this.comeBack(LINK_AFTER[code] ?? { state: 'reconnecting', why: 'dropped' }),
    });
    await connection.open(this.server.url);
    this.admission = admission;
    this.connection = connection;
  }

  /** During an upgrade the request may reach a process with other content, and the next try another. */
  private fetchContent(hash: string): ReturnType<typeof fetchContent> {
    return fetchContent(this.server, hash).catch(() => Promise.reject(new Refused('unavailable')));
  }

  private async comeBack(link: Link): Promise<void> {
    this.setLink(link);
    for (let waitMs = FIRST_RETRY_MS; !this.isClosed; waitMs = Math.min(LAST_RETRY_MS, waitMs * 2)) {
      await new Promise((resolve) => setTimeout(resolve, waitMs * (0.75 + Math.random() / 2)));
      try {
        if (!this.isClosed) await this.connect();
        if (this.isClosed) await this.connection.leave();
        this.setLink({ state: 'open' });
        return;
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        const why = error.code === 'outdated' ? 'outdated' : 'refused';
        if (!error.isPassing) this.setLink({ state: 'closed', why, message: error.message });
      }
    }
  }
}
