import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { Action } from '../../../shared/protocol/actions.ts';
import type { Input } from '../../../shared/protocol/input.ts';
import { MAX_QUEUED_INPUTS } from '../../../shared/protocol/limits.ts';
import type { Command } from '../../step/commands.ts';
import { RateLimit } from './rate-limit.ts';

/** Inputs that a player can save up, so that those held up by a stall of half a second all run as they arrive. */
export const BANKED_INPUTS = 10;
/**
 * Waiting inputs are dropped after this many ticks in a row with a backlog. With one arriving each tick, it would never
 * clear.
 */
const MAX_BACKLOG_TICKS = 6;

/** One connection's inputs and actions, in the order sent. Each tick earns it one input, however many it sends. */
export class Inbox {
  /** Inputs that were run or dropped. */
  acked = 0;
  queuedInputs = 0;
  droppedInputs = 0;
  private readonly queue: Command[] = [];
  private backlogTicks = 0;
  private actionsReceived = 0;
  /** For each action in the queue, how many came before it. */
  private readonly queuedActions: number[] = [];
  /** How many inputs may run now. It starts at zero, or reconnecting would be a way to move faster. */
  private credit = 0;
  private readonly actions = new RateLimit(TICKS_PER_SECOND, 2 * TICKS_PER_SECOND);
  private readonly talk = new RateLimit(1, 6);

  constructor(
    private readonly player: number,
    private readonly onDropped?: () => void,
  ) {}

  /** How many actions, from the first on, were run or refused. */
  get actionsHandled(): number {
    return this.queuedActions[0] ?? this.actionsReceived;
  }

  addInput(input: Input): void {
    if (this.queuedInputs === MAX_QUEUED_INPUTS) {
      this.acked++;
      this.noteDropped();
      return;
    }
    this.queuedInputs++;
    this.queue.push({ type: 'input', player: this.player, input });
  }

  /** Queues an action. False if the client is over its rate limit. */
  addAction(action: Action): boolean {
    const limit = action.type === 'chat' || action.type === 'ping' ? this.talk : this.actions;
    const before = this.actionsReceived++;
    if (this.queue.length >= 3 * MAX_QUEUED_INPUTS || !limit.take()) return false;
    this.queuedActions.push(before);
    this.queue.push({ type: 'action', player: this.player, action });
    return true;
  }

  /** Call once a tick, also while the World stands still. */
  refill(): void {
    this.actions.refill();
    this.talk.refill();
  }

  /** Call once for each step. */
  drainInto(commands: Command[]): void {
    this.credit = Math.min(BANKED_INPUTS, this.credit + 1);
    this.backlogTicks = this.queuedInputs > this.credit ? this.backlogTicks + 1 : 0;
    // Drop the oldest inputs, since the newest say what the player wants now.
    let surplus = this.backlogTicks > MAX_BACKLOG_TICKS ? this.queuedInputs - this.credit : 0;
    for (let next = this.queue[0]; next !== undefined; next = this.queue[0]) {
      if (next.type === 'input' && this.credit === 0) return;
      this.queue.shift();
      if (next.type !== 'input') this.queuedActions.shift();
      else {
        this.queuedInputs--;
        this.acked++;
        if (surplus-- > 0) {
          this.noteDropped();
          continue;
        }
        this.credit--;
      }
      commands.push(next);
    }
  }

  private noteDropped(): void {
    this.droppedInputs++;
    this.onDropped?.();
  }
}
