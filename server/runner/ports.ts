import type { JournalNote } from '../../shared/protocol/journal.ts';
import type { RecordChange } from '../records.ts';
import type { Command } from '../step/commands.ts';
import type { Turn } from '../step/turn.ts';
import type { Upheaval } from '../world/terrain/upheaval.ts';

/**
 * The interfaces through which a runner reaches the outside. The room, the simulator and the tests each implement them.
 */

/** Where a World's records go. */
export interface Storage {
  /** Aborts when another writer has taken the world over. */
  readonly lost: AbortSignal;
  /** Writes all of the changes and the journal's notes, or none, and resolves once they would outlast a crash. */
  save(changes: readonly RecordChange[], tilesDug: number, notes: readonly JournalNote[]): Promise<void>;
  /** Backs up what has been saved so far. */
  backUp(reason: Upheaval['kind']): Promise<void>;
  /** Gives up the right to write. Never rejects. */
  release(): Promise<void>;
}

/** Connections, bots or a staged horde. */
export interface CommandSource {
  /**
   * Called once a tick. Unless the World is `running`, any command forces a step, so add only those that cannot wait.
   */
  collect(commands: Command[], state: RunnerState): void;
  /** The World should stand still, because nobody is there to see it. */
  readonly asksToWait?: boolean;
  /** The World should stay loaded, even with nobody in it. */
  readonly expectsPlayers?: boolean;
}

export type RunnerState =
  /** Nobody is in the World. It does not tick, and soon unloads. */
  | 'idle'
  | 'running'
  /** The World is paused, because a source asks for that. */
  | 'waiting'
  /** The World is paused, because further play could not be saved. */
  | 'held'
  /** An upheaval or a large save has the World, and lets other worlds run between its slices. */
  | 'busy'
  /** The last save is under way. If that fails, the World runs again. */
  | 'stopping'
  /** The World in memory is given up, after a fault or a lost lease. What was copied before is still being written. */
  | 'abandoned'
  | 'closed';

export interface TickSummary {
  hadCommands: boolean;
  /** Someone waits for the tick's outcome, or the World has just paused or resumed. */
  isUrgent: boolean;
  /** Set for the first tick in each second of the clock. */
  second?: number;
}

/** Sees each turn as it is played. A saved World and the turns after it give the World as it is now. */
export interface TurnWatcher {
  /** Before the turn's changes are shown. */
  onPlayed(turn: Turn): void;
}

/** Records what it takes to play a World again. The World waits for it only when it unloads. */
export interface TurnRecorder {
  /** Called before the turn is played, so that a turn that throws is recorded too. */
  onTurn(turn: Turn): void;
  /** What a save has just copied, between two turns. */
  onCopied(changes: readonly RecordChange[]): void;
  onFault(fault: Error): void;
  /** Never rejects. */
  flush(): Promise<void>;
}

/** Where a World's changes go, and whatever else happens to it. */
export interface Observer {
  /** After each tick, also one with no step. False keeps the World's changes for the next call. */
  show(tick: TickSummary): boolean;
  onUpheavalCalledOff?(kind: Upheaval['kind'], cause: string): void;
  /** How long after it was due a tick ended. */
  onTicked?(ms: number): void;
  /** Only for the first of several failures in a row. */
  onSaveFailed?(error: unknown): void;
  /** `fault` is what a tick threw. Without one, the lease was lost. The World unloads only once this resolves. */
  onAbandoned?(fault?: Error): void | Promise<void>;
}
