import type { WorldOptions } from '../../shared/game/view.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import type { Input } from '../../shared/protocol/input.ts';
import type { Staging } from '../../shared/protocol/staging.ts';

/** All that enters a World from outside. Whoever makes one has validated it, and has checked who may send it. */
export type Command =
  | { type: 'join'; player: number; name: string }
  | { type: 'leave'; player: number }
  /** Each is one tick of walking and digging, so the caller meters them. */
  | { type: 'input'; player: number; input: Input }
  | { type: 'action'; player: number; action: Action }
  | { type: 'options'; options: Partial<WorldOptions> }
  | { type: 'newGeneration' }
  | { type: 'stage'; staging: Staging };
