import type { DataChange } from '@colyseus/schema';
import type { Catalog } from '../content/catalog.ts';
import { TICK_MS } from '../game/time.ts';
import { lerp, type Point } from '../hex/plane.ts';
import type { Action } from '../protocol/actions.ts';
import type { JoinReply } from '../protocol/api.ts';
import type { GameEvent } from '../protocol/events.ts';
import { type Input, STILL, Use } from '../protocol/input.ts';
import { MAX_QUEUED_INPUTS } from '../protocol/limits.ts';
import { type Answers, EVENTS, encodeInputs, NOTICES, type Question, Up } from '../protocol/messages.ts';
import type { Notice } from '../protocol/notices.ts';
import { Refused } from '../protocol/refusals.ts';
import type { WorldState } from '../protocol/state.ts';
import { CrewInterpolation } from './crew-interpolation.ts';
import type { Cue } from './cues.ts';
import type { Gateway, WorldSocket } from './gateway.ts';
import { InputBatch } from './input-batch.ts';
import { Prediction } from './prediction.ts';
import { Replica } from './replica.ts';

export interface ConnectionHooks {
  onEvent(event: GameEvent | Cue): void;
  /** Before any notice: the replica holds the player and all around them. */
  onOpen(): void;
  onNotice(notice: Notice): void;
  onClose(code: number): void;
  /** For measuring: the socket as it opens, and how long each input took from being sent to being acknowledged. */
  onSocket?(socket: WorldSocket): void;
  onAck?(milliseconds: number): void;
}

const SILENT_SECONDS = 5;
/** While it sends inputs, which are all that the round trip's time is needed for. */
const PING_EVERY_MS = 10_000;
/** The first ping is timed together with the page's start, so the second comes soon. */
const SECOND_PING_MS = 1500;
const MAX_STEPS_PER_FRAME = 10;
/** Corrections fade from the screen with this time constant. */
const EASE_MS = 90;
/** An input that has waited this much longer than a round trip is in a queue on the server. */
const BACKLOG_MS = 3.5 * TICK_MS;
const DROPPED = 1006;

function isAtRest({ move, use }: Input): boolean {
  return move === STILL && use === Use.none;
}

/** One socket to one room, with the replica and the prediction that live as long as it does. */
export class Connection {
  readonly replica: Replica;
  readonly prediction: Prediction;
  pingMs = 0;
  renderTick = 0;
  private readonly trails = new CrewInterpolation();
  private readonly waiting = new Map<Question, ((answer: never) => void)[]>();
  private cancelWatch?: () => void;
  private socket?: WorldSocket;
  private pingDueMs = 0;
  private silentSeconds = 0;
  private isClosed = false;
  private onSettled?: (error?: Refused) => void;
  /** When tick zero would have arrived, on this side's clock. */
  private epochMs = -Infinity;
  private stepAtMs = 0;
  private frameAtMs = 0;
  private readonly batch = new InputBatch((inputs) => {
    this.socket?.sendBytes(Up.input, encodeInputs(inputs));
    for (const sent of this.prediction.pending.slice(-inputs.length)) sent.sentAtMs = this.gateway.clock.now();
  });

  constructor(
    private readonly gateway: Gateway,
    catalog: Catalog,
    private readonly admission: JoinReply,
    private readonly hooks: ConnectionHooks,
  ) {
    this.replica = new Replica(catalog, admission.genesis, admission.player, hooks.onEvent);
    this.prediction = new Prediction(this.replica);
  }

  get status(): { shaking: boolean; saveFailing: boolean } {
    return this.socket?.state.status ?? { shaking: false, saveFailing: false };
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
    socket.onStateChange((state) => {
      this.readPatch(state, (part) => this.onSettled !== undefined || changed.has(part));
      changed.clear();
    });
    socket.onMessage(EVENTS, (events: GameEvent[]) => events.forEach(this.hooks.onEvent));
    socket.onMessage(NOTICES, (notices: Notice[]) => notices.forEach(this.hooks.onNotice));
    for (const question of ['map', 'record', 'audit'] as const) {
      socket.onMessage(Up[question], (answer) => {
        for (const take of this.waiting.get(question)?.splice(0) ?? []) take(answer as never);
      });
    }
    socket.onLeave((code) => this.end(code));
  }

  private readPatch(state: WorldState, isChanged: (part: object) => boolean): void {
    const own = state.own?.get(this.admission.seat.sessionId);
    if (own === undefined || this.isClosed) return;
    this.silentSeconds = 0;
    const nowMs = this.gateway.clock.now();
    this.replica.read(state, own, isChanged);
    this.trails.record(this.replica.crew, this.replica.tick);
    const hasJumped = this.prediction.reconcile(own.ack, (sentAtMs) => this.hooks.onAck?.(nowMs - sentAtMs));
    // The earliest arrivals show the server's clock best; late ones move the estimate only slowly.
    const lateMs = nowMs - this.replica.tick * TICK_MS - this.epochMs;
    this.epochMs =
      Math.abs(lateMs) > 500 ? nowMs - this.replica.tick * TICK_MS : this.epochMs + lateMs * (lateMs < 0 ? 0.5 : 0.03);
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

  /** It counts its own calls and not the time, so a tab that was asleep does not take that for silence. */
  private checkSilence(): void {
    this.batch.flush();
    if (++this.silentSeconds > SILENT_SECONDS) this.end(DROPPED);
    else if (this.silentSeconds > SILENT_SECONDS - 2) this.ping();
  }

  private ping(): void {
    const { clock } = this.gateway;
    const sentAtMs = clock.now();
    this.socket?.ping(() => {
      this.pingMs = Math.round(clock.now() - sentAtMs);
      // A world that is paused sends no patches. A join that never gets its view must still time out.
      if (this.onSettled === undefined) this.silentSeconds = 0;
    });
  }

  /** Sends and predicts the fixed steps that are due. The first step after a rest is taken at once. */
  advance(input: Input, nowMs: number): void {
    const { prediction } = this;
    const ease = Math.exp(-Math.max(0, nowMs - this.frameAtMs) / EASE_MS);
    prediction.error.x *= ease;
    prediction.error.y *= ease;
    this.renderTick = (nowMs - this.epochMs) / TICK_MS;
    this.stepAtMs = this.frameAtMs === 0 ? nowMs : Math.max(this.stepAtMs, nowMs - MAX_STEPS_PER_FRAME * TICK_MS);
    this.frameAtMs = nowMs;
    while (this.stepAtMs <= nowMs) {
      Object.assign(prediction.before, prediction.at);
      const isIdle = isAtRest(input) && isAtRest(this.batch.last) && input.facing === this.batch.last.facing;
      if (isIdle || this.isClosed || this.status.shaking || prediction.pending.length >= MAX_QUEUED_INPUTS) {
        this.batch.flush();
        this.stepAtMs = nowMs;
        break;
      }
      this.step({ ...input }, nowMs);
    }
  }

  private step(input: Input, nowMs: number): void {
    const { prediction, batch, replica } = this;
    if (nowMs >= this.pingDueMs) {
      this.pingDueMs = nowMs + (this.pingDueMs === 0 ? SECOND_PING_MS : PING_EVERY_MS);
      this.ping();
    }
    const dug = replica.terrain.dug.size;
    prediction.apply(input);
    batch.add(input, replica.enemies.size > 0);
    // What a dig pays comes from the server.
    if (replica.terrain.dug.size > dug) batch.flush();
    // After a stall the server holds a backlog, which a slightly slower pace lets it work off.
    this.stepAtMs += TICK_MS * (nowMs - prediction.pending[0].sentAtMs > this.pingMs + BACKLOG_MS ? 1.1 : 1);
  }

  playerPosition(player: number, out: Point): Point {
    if (player !== this.admission.player) return this.trails.position(player, this.renderTick, out);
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

  /** `take` runs before the next patch is read, and gets undefined if the socket closes first. */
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
