import type { DataChange } from '@colyseus/schema';
import type { Catalog } from '../content/catalog.ts';
import type { BlowLanded } from '../features/health/messages.ts';
import { TICK_MS } from '../game/time.ts';
import { lerp, type Point } from '../hex/plane.ts';
import type { Action } from '../protocol/actions.ts';
import type { JoinReply } from '../protocol/api.ts';
import type { GameEvent } from '../protocol/events.ts';
import { type Input, isAtRest, SEEN_TICK_LIMIT } from '../protocol/input.ts';
import { Refused } from '../protocol/refusals.ts';
import {
  type Answers,
  EVENTS,
  encodeInputs,
  MOTION,
  NOTICES,
  QUESTIONS,
  type Question,
  Up,
} from '../protocol/socket/messages.ts';
import { MotionReader } from '../protocol/socket/motion.ts';
import type { Notice } from '../protocol/socket/notices.ts';
import type { WorldState } from '../protocol/socket/state.ts';
import { CrewInterpolation } from './crew-interpolation.ts';
import type { Cue } from './cues.ts';
import { ForeseenHits } from './foreseen-hits.ts';
import type { Gateway, WorldSocket } from './gateway.ts';
import { InputBatch } from './input-batch.ts';
import { Prediction } from './prediction.ts';
import { Replica } from './replica.ts';
import { RoundTrip } from './round-trip.ts';
import { ServerTime } from './server-time.ts';

export interface ConnectionHooks {
  onEvent(event: GameEvent | Cue): void;
  /** Called before any notice, once the replica holds the player and their surroundings. */
  onOpen(): void;
  onNotice(notice: Notice): void;
  onClose(code: number): void;
  /** For measuring: the socket as it opens, and how long each input took from being sent to being acknowledged. */
  onSocket?(socket: WorldSocket): void;
  onAck?(milliseconds: number): void;
}

const SILENT_SECONDS = 5;
const MAX_STEPS_PER_FRAME = 10;
/** Corrections fade from the screen with this time constant. */
const EASE_MS = 90;
/**
 * Once an input has waited this much longer than a round trip, the connection has stalled, and the player stands still
 * until it recovers. The server would drop further inputs that piled up, and their prediction would be undone.
 */
const STALL_MS = 7 * TICK_MS;
/** How often a page that shows the game, and has nothing else to send, sends a heartbeat. */
const PRESENCE_EVERY_MS = 400;
const DROPPED = 1006;
/** Stands in for a close code when a socket went silent without closing. */
export const FELL_SILENT = -1;

/** Whether the player is looking at the game, at a menu, or at neither. */
export type Attention = 'playing' | 'inMenu' | 'away';

/**
 * Why the world stands still, if it does: for a collapse or a ritual, because it cannot be saved, or because nobody is
 * there to see it.
 */
export type Standstill = Record<'shaking' | 'saveFailing' | 'waiting', boolean>;

/** One socket to one room, with the replica and the prediction that live as long as it does. */
export class Connection {
  readonly replica: Replica;
  readonly prediction: Prediction;
  readonly roundTrip: RoundTrip;
  renderTick = 0;
  stalledAtMs = -Infinity;
  private readonly trails = new CrewInterpolation();
  private readonly waiting = new Map<Question, ((answer: never) => void)[]>();
  private cancelWatch?: () => void;
  private socket?: WorldSocket;
  private silentSeconds = 0;
  private isClosed = false;
  private isWatching = false;
  private onSettled?: (error?: Refused) => void;
  private readonly time = new ServerTime();
  private readonly hits = new ForeseenHits();
  private told = { attention: 'away', atMs: 0 };
  private stepAtMs = 0;
  private frameAtMs = 0;
  private readonly batch = new InputBatch((inputs) => {
    this.socket?.sendBytes(Up.input, encodeInputs(inputs));
    this.told.atMs = this.gateway.clock.now();
    for (const sent of this.prediction.pending.slice(-inputs.length)) sent.sentAtMs = this.told.atMs;
  });

  constructor(
    private readonly gateway: Gateway,
    catalog: Catalog,
    private readonly admission: JoinReply,
    private readonly hooks: ConnectionHooks,
  ) {
    this.replica = new Replica(catalog, admission.genesis, admission.player, (cue) => this.takeEvent(cue));
    this.prediction = new Prediction(this.replica);
    this.roundTrip = new RoundTrip(gateway.clock, (onAnswer) =>
      this.socket?.ping(() => {
        onAnswer();
        // A world that is busy sends no updates. A join that never gets its view must still time out.
        if (this.onSettled === undefined) this.silentSeconds = 0;
      }),
    );
  }

  get status(): Standstill {
    return this.socket?.state.status ?? { shaking: false, saveFailing: false, waiting: false };
  }

  /** Resolves once the replica holds the player and all around them. */
  open(): Promise<void> {
    this.gateway.openSocket(this.admission.seat).then(
      (socket) => this.attach(socket),
      () => this.end(DROPPED),
    );
    this.watchSilence();
    return new Promise((resolve, reject) => {
      this.onSettled = (error) => (error === undefined ? resolve() : reject(error));
    });
  }

  private attach(socket: WorldSocket): void {
    this.socket = socket;
    // Coming back goes through the API, which also works when the room or its process is gone.
    socket.reconnection.enabled = false;
    if (this.isClosed) {
      socket.connection.close();
      return;
    }
    this.hooks.onSocket?.(socket);
    const changed = new Set<object>();
    socket.serializer.decoder.triggerChanges = (changes: DataChange[]) => {
      for (const { ref } of changes) changed.add(ref);
    };
    socket.onMessage(MOTION, (bytes: Uint8Array) => {
      this.readUpdate(socket.state, changed, new MotionReader(bytes));
      changed.clear();
    });
    socket.onMessage(EVENTS, (events: (GameEvent | BlowLanded)[]) => {
      for (const event of events) this.takeEvent(event);
    });
    socket.onMessage(NOTICES, (notices: Notice[]) => notices.forEach(this.hooks.onNotice));
    for (const question of QUESTIONS) {
      socket.onMessage(Up[question], (answer) => {
        for (const take of this.waiting.get(question)?.splice(0) ?? []) take(answer as never);
      });
    }
    socket.onLeave((code) => this.end(code));
  }

  private takeEvent(event: GameEvent | BlowLanded | Cue): void {
    const { replica, hits, hooks } = this;
    if (event.type === 'playerHurt' && event.player === replica.me.id) event.wasForeseen = hits.confirm(replica.tick);
    if (event.type !== 'blow') hooks.onEvent(event);
    else if (hits.judge(replica, event)) hooks.onEvent({ type: 'struck' });
  }

  /** A patch is read only with the motion after it, so the replica is always of one tick. */
  private readUpdate(state: WorldState, changed: ReadonlySet<object>, motion: MotionReader): void {
    const own = state.own?.get(this.admission.seat.sessionId);
    if (own === undefined || this.isClosed) return;
    this.silentSeconds = 0;
    const nowMs = this.gateway.clock.now();
    const { replica } = this;
    replica.tick += motion.signed();
    const newlyAcked = motion.whole();
    if (changed.size > 0) replica.readState(state, own, (part) => this.onSettled !== undefined || changed.has(part));
    replica.readMovers(motion);
    this.trails.record(replica.crew, replica.tick);
    const hasJumped = this.prediction.reconcile(newlyAcked, (sentAtMs) => this.hooks.onAck?.(nowMs - sentAtMs));
    const { shaking, saveFailing, waiting } = state.status;
    this.time.noteUpdate(this.replica.tick, nowMs, shaking || saveFailing || waiting);
    if (hasJumped && this.onSettled === undefined) this.hooks.onEvent({ type: 'jumped' });
    if (this.onSettled === undefined) return;
    this.onSettled();
    this.onSettled = undefined;
    this.hooks.onOpen();
  }

  private watchSilence(): void {
    const { clock } = this.gateway;
    this.cancelWatch = clock.at(clock.now() + 1000, () => {
      this.watchSilence();
      this.checkSilence();
    });
  }

  /**
   * Detects a dead socket. It counts its own calls and not the time, so a tab that slept does not mistake that for
   * silence.
   */
  private checkSilence(): void {
    this.batch.flush();
    if (++this.silentSeconds > SILENT_SECONDS) this.end(FELL_SILENT);
    else if (this.silentSeconds > SILENT_SECONDS - 2 && this.socket !== undefined) this.roundTrip.ping();
  }

  /** Sends and predicts the fixed steps that are due. The first step after a rest is taken at once. */
  advance(input: Input, attention: Attention, nowMs: number): void {
    const { prediction } = this;
    const ease = Math.exp(-Math.max(0, nowMs - this.frameAtMs) / EASE_MS);
    prediction.error.x *= ease;
    prediction.error.y *= ease;
    this.renderTick = this.time.tickAt(nowMs);
    this.stepAtMs = this.frameAtMs === 0 ? nowMs : Math.max(this.stepAtMs, nowMs - MAX_STEPS_PER_FRAME * TICK_MS);
    this.frameAtMs = nowMs;
    while (this.stepAtMs <= nowMs) {
      Object.assign(prediction.before, prediction.at);
      if (attention === 'away' || !this.isStepDue(input, nowMs)) {
        this.batch.flush();
        this.stepAtMs = nowMs;
        break;
      }
      this.step(input);
    }
    this.tellPresence(attention, nowMs);
  }

  /** In place of `advance`, for a recording: nothing is sent or predicted. */
  watch(speed: number, nowMs: number): void {
    this.isWatching = true;
    this.time.setSpeed(speed, nowMs);
    this.renderTick = this.time.tickAt(nowMs);
  }

  private isStepDue(input: Input, nowMs: number): boolean {
    const { batch, status, roundTrip } = this;
    if (this.isClosed || status.shaking || status.saveFailing) return false;
    if (nowMs - (this.prediction.pending[0]?.sentAtMs ?? nowMs) > roundTrip.ms + STALL_MS) {
      this.stalledAtMs = nowMs;
      roundTrip.ping();
      return false;
    }
    const isIdle = isAtRest(input) && isAtRest(batch.last) && input.facing === batch.last.facing;
    return !isIdle || this.hits.awaitedTick !== undefined;
  }

  private step(intent: Input): void {
    const { prediction, batch, replica, hits } = this;
    const seenTick = Math.max(0, Math.floor(this.time.tickAt(this.stepAtMs)));
    const input = { ...intent, seenTick: seenTick % SEEN_TICK_LIMIT };
    const dug = replica.terrain.dug.size;
    this.roundTrip.pingIfDue();
    prediction.apply(input);
    batch.add(input, replica.enemies.size > 0);
    const isAwaited = hits.awaitedTick !== undefined && seenTick >= hits.awaitedTick;
    if (isAwaited) hits.awaitedTick = undefined;
    // Send a finished dig at once, since its reward is not predicted.
    if (isAwaited || replica.terrain.dug.size > dug) batch.flush();
    this.stepAtMs += TICK_MS;
  }

  private tellPresence(attention: Attention, nowMs: number): void {
    const isDue = attention !== this.told.attention || nowMs - this.told.atMs >= PRESENCE_EVERY_MS;
    if (!isDue || this.isClosed) return;
    this.told = { attention, atMs: nowMs };
    if (attention !== 'away') this.socket?.sendBytes(Up[attention], new Uint8Array());
  }

  playerPosition(player: number, out: Point): Point {
    if (player !== this.admission.player || this.isWatching) return this.trails.position(player, this.renderTick, out);
    const { before, at, error } = this.prediction;
    const share = Math.max(0, 1 - (this.stepAtMs - this.frameAtMs) / TICK_MS);
    out.x = lerp(before.x, at.x, share) + error.x;
    out.y = lerp(before.y, at.y, share) + error.y;
    return out;
  }

  act(action: Action): void {
    this.batch.flush();
    if (!this.isClosed) this.socket?.sendBytes(Up.action, new TextEncoder().encode(JSON.stringify(action)));
  }

  /**
   * Asks the server a question. `take` runs before the next update is read, and gets undefined if the socket closes
   * first.
   */
  ask<Q extends Question>(question: Q, take: (answer: Answers[Q] | undefined) => void): void {
    if (this.isClosed) {
      take(undefined);
      return;
    }
    const takers = this.waiting.get(question) ?? [];
    this.waiting.set(question, takers);
    if (takers.push(take) === 1) this.socket?.sendBytes(Up[question], new Uint8Array());
  }

  /** Tells the server that the player is leaving by choice. */
  async leave(): Promise<void> {
    if (this.isClosed || this.socket === undefined) return;
    const { onClose } = this.hooks;
    await new Promise<void>((resolve) => {
      this.hooks.onClose = (code) => resolve(onClose(code));
      this.socket?.leave();
    });
  }

  /** Closes the socket at once, and waits for no answer. */
  end(code = DROPPED): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.cancelWatch?.();
    this.socket?.connection.close();
    for (const takers of this.waiting.values()) for (const take of takers.splice(0)) take(undefined as never);
    if (this.onSettled === undefined) this.hooks.onClose(code);
    else this.onSettled(new Refused('unreachable'));
  }
}
