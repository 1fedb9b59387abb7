import { type Clock, sleepOn } from '../../shared/clock.ts';
import { inSlices } from '../in-slices.ts';
import { messageOf } from '../plain-error.ts';
import type { Command } from '../step/commands.ts';
import { step } from '../step/step.ts';
import { type EndUpheaval, playTurn } from '../step/turn.ts';
import { clearChanges } from '../world/changes.ts';
import type { Upheaval } from '../world/terrain/upheaval.ts';
import type { World } from '../world/world.ts';
import type { CommandSource, Observer, RunnerState, Storage, TurnRecorder, TurnWatcher } from './ports.ts';
import { type RequestResult, Requests } from './requests.ts';
import { Saver } from './saver.ts';
import type { Tickable, Ticker } from './ticker.ts';

export interface RunnerParts {
  world: World;
  ticker: Ticker;
  storage: Storage;
  observer: Observer;
  watcher?: TurnWatcher;
  recorder?: TurnRecorder;
}

/** An empty world waits this long before it unloads, so that a reload of the page finds it still there. */
const UNLOAD_MS = 2000;
/** A save holds up to a second of play. Once it has waited this long too, a crash would cost two, and play must stop. */
const MAX_SAVE_LAG_MS = 1000;
const RETRY_SAVE_MS = 250;
const RECORDING_WAIT_MS = 500;

/** The life of one loaded World: it steps, stands still, is saved and unloads. */
export class Runner implements Tickable {
  state: RunnerState = 'idle';
  /** Each tick asks these for commands, in this order. */
  readonly sources: CommandSource[] = [];
  readonly saver: Saver;
  /** Resolves once the World is unloaded: with true if all that it should keep was saved. */
  readonly closed: Promise<boolean>;
  private readonly clock: Clock;
  private readonly requests = new Requests();
  private second = 0;
  private hasUnsavedPlay = false;
  /** The job that makes the World `busy`. */
  private job?: Promise<void>;
  private stopping?: Promise<boolean>;
  private cancelUnload?: () => void;
  private markClosed!: (isSaved: boolean) => void;

  constructor(private readonly parts: RunnerParts) {
    const { world, ticker, storage, observer } = parts;
    this.clock = ticker.clock;
    this.saver = new Saver(world, storage, this.clock, {
      onCopied: (changes) => parts.recorder?.onCopied(changes),
      onFailure: (error) => observer.onSaveFailed?.(error),
    });
    this.closed = new Promise((resolve) => {
      this.markClosed = resolve;
    });
  }

  /**
   * Call first. Players who were online at the last save leave, and then `opening` is run, before any client sees the
   * World.
   */
  open(opening: readonly Command[] = []): void {
    const { world, storage } = this.parts;
    const commands = [...[...world.crew.keys()].map((player): Command => ({ type: 'leave', player })), ...opening];
    storage.lost.addEventListener('abort', () => this.abandon());
    try {
      if (commands.length > 0) this.step(commands);
      clearChanges(world);
      this.rest();
    } catch (error) {
      this.abandon(error);
    }
  }

  get isClosing(): boolean {
    return this.stopping !== undefined || this.state === 'abandoned' || this.state === 'closed';
  }

  /** Call when a source has commands to give. */
  wake(): void {
    if (this.state !== 'idle') return;
    this.state = 'running';
    this.cancelUnload?.();
    this.parts.ticker.add(this);
  }

  /** Runs commands in the next tick. */
  async run(commands: readonly Command[]): Promise<RequestResult> {
    if (this.isClosing) return 'too-late';
    this.wake();
    return this.requests.add(commands);
  }

  tick(dueMs: number): void {
    if (this.state === 'busy') return;
    try {
      this.advance(Math.floor(dueMs / 1000));
      this.parts.observer.onTicked?.(this.clock.now() - dueMs);
    } catch (error) {
      this.abandon(error);
    }
  }

  /** Saves between two ticks, without waiting for the next second. False if saves are failing. */
  async saveNow(): Promise<boolean> {
    if (this.saver.isInTrouble) return false;
    // Otherwise the World is being changed or copied in slices, which ends in a save.
    if (this.job === undefined && !this.isClosing && !this.saver.needsSlices) this.saveIfChanged();
    return this.saver.flush();
  }

  /** Saves and unloads. False if play was not saved: then, unless its lease was lost, the World runs again. */
  stop(retryUntilMs = 0): Promise<boolean> {
    if (this.state === 'abandoned' || this.state === 'closed') return this.closed;
    this.stopping ??= this.saveAndClose(retryUntilMs).finally(() => {
      this.stopping = undefined;
    });
    return this.stopping;
  }

  /**
   * Gives up the World in memory, which may be half changed. Changes copied earlier are consistent, and are still
   * written.
   */
  abandon(fault?: unknown): void {
    if (this.state === 'abandoned' || this.state === 'closed') return;
    const { ticker, storage, observer } = this.parts;
    this.state = 'abandoned';
    ticker.remove(this);
    this.cancelUnload?.();
    this.requests.refuse('too-late');
    const error = fault === undefined || fault instanceof Error ? fault : new Error(messageOf(fault));
    if (error !== undefined) this.parts.recorder?.onFault(error);
    void Promise.resolve().then(async () => {
      await observer.onAbandoned?.(error);
      while (!storage.lost.aborted && !(await this.saver.flush())) await sleepOn(this.clock, RETRY_SAVE_MS);
      await this.close(!storage.lost.aborted);
    });
  }

  private advance(second: number): void {
    const { world } = this.parts;
    // Seconds go by the process's clock, so that the worlds of a lane save at the same moment and share one flush.
    const isNewSecond = second !== this.second;
    this.second = second;
    const before = this.state;
    if (this.saver.lagMs >= MAX_SAVE_LAG_MS) this.state = 'held';
    else this.state = this.sources.some((source) => source.asksToWait) ? 'waiting' : 'running';

    const commands = this.collect();
    if (this.state === 'running' || commands.length > 0) this.step(commands);
    const { upheaval } = world;
    this.show(
      commands.length > 0,
      this.state !== before || upheaval !== null || this.requests.areRunning,
      isNewSecond ? second : undefined,
    );

    if (upheaval !== null) this.beBusy(() => this.carryOut(upheaval));
    else {
      this.requests.finish(false);
      if (this.saver.needsSlices) this.beBusy(() => this.saveInSlices());
      else if (isNewSecond) this.saveIfChanged();
    }
    if (this.job === undefined && world.crew.size + this.requests.size === 0) this.rest();
  }

  private collect(): Command[] {
    const commands: Command[] = [];
    for (const source of this.sources) source.collect(commands, this.state);
    if (this.state !== 'held') this.requests.collect(commands);
    else if (this.saver.isInTrouble) this.requests.refuse('failed');
    return commands;
  }

  private step(commands: readonly Command[]): void {
    this.parts.recorder?.onTurn(commands);
    step(this.parts.world, commands);
    this.parts.watcher?.onPlayed(commands);
    this.hasUnsavedPlay = true;
  }

  private show(hadCommands: boolean, isUrgent: boolean, second?: number): void {
    if (this.parts.observer.show({ hadCommands, isUrgent, second })) clearChanges(this.parts.world);
  }

  /** Saves if anything has changed, or if the last save failed. */
  private saveIfChanged(): void {
    const isChanged = this.hasUnsavedPlay;
    this.hasUnsavedPlay = false;
    if (isChanged) this.saver.copy();
    if (isChanged || this.saver.isFailing) void this.saver.flush();
  }

  /** Resolves once the changes are copied, which is before they are written. */
  private async saveInSlices(): Promise<void> {
    this.hasUnsavedPlay = false;
    await this.saver.copyInSlices();
    void this.saver.flush();
  }

  /** A collapse or a ritual goes ahead only once the World as it is now has been backed up. */
  private async carryOut(upheaval: Upheaval): Promise<void> {
    const { world, storage, observer } = this.parts;
    await this.saveInSlices();
    const isSaved = await this.saver.flush();
    const cause = isSaved ? await storage.backUp(upheaval.kind).catch(messageOf) : 'the world cannot be saved';
    if (this.state === 'abandoned' || this.state === 'closed') return;
    if (cause !== undefined) observer.onUpheavalCalledOff?.(upheaval.kind, cause);
    const end: EndUpheaval = { type: 'endUpheaval', upheaval: cause === undefined ? upheaval : null };
    this.parts.recorder?.onTurn(end);
    await inSlices(playTurn(world, end), this.clock);
    this.parts.watcher?.onPlayed(end);
    this.show(true, true);
    await this.saveInSlices();
    this.requests.finish(end.upheaval?.kind === 'collapse');
  }

  private beBusy(job: () => Promise<void>): void {
    this.state = 'busy';
    this.job = job()
      .catch((error) => this.abandon(error))
      .then(() => {
        this.job = undefined;
        if (this.state === 'busy') this.state = 'running';
      });
  }

  private rest(): void {
    if (this.isClosing) return;
    this.state = 'idle';
    this.parts.ticker.remove(this);
    if (!this.saver.needsSlices) this.saveIfChanged();
    this.cancelUnload = this.clock.at(this.clock.now() + UNLOAD_MS, () => {
      if (this.sources.some((source) => source.expectsPlayers)) this.rest();
      else void this.stop();
    });
  }

  private async saveAndClose(retryUntilMs: number): Promise<boolean> {
    const isStopping = (): boolean => this.state === 'stopping';
    this.parts.ticker.remove(this);
    this.cancelUnload?.();
    this.state = 'stopping';
    await this.job;
    if (isStopping()) await this.saveInSlices().catch((error) => this.abandon(error));
    while (isStopping() && !(await this.saver.flush()) && isStopping()) {
      if (this.clock.now() < retryUntilMs) await sleepOn(this.clock, RETRY_SAVE_MS);
      else {
        this.state = 'idle';
        this.wake();
        return false;
      }
    }
    if (isStopping()) await this.close(true);
    return this.closed;
  }

  private async close(isSaved: boolean): Promise<void> {
    this.state = 'closed';
    this.requests.refuse('too-late');
    await this.finishRecording();
    await this.parts.storage.release();
    this.markClosed(isSaved);
  }

  /** Call before the lease is released, so that the World's next load is recorded after this one. */
  private async finishRecording(): Promise<void> {
    const { recorder } = this.parts;
    if (recorder === undefined) return;
    await new Promise<void>((resolve) => {
      const cancel = this.clock.at(this.clock.now() + RECORDING_WAIT_MS, resolve);
      void recorder.flush().then(cancel).then(resolve);
    });
  }
}
