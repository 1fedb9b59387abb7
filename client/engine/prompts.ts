import type { Cost } from '../../shared/game/costs.ts';
import type { Press } from './input/controls.ts';

/** What a key does just now. */
export interface Prompt {
  press: Press;
  /** Without one it is not listed on the screen, because it has a button of its own or is always there. */
  label?: string;
  cost?: Cost;
  /** It is offered to a player who is down, too. */
  whileDown?: boolean;
  run(): void;
}
