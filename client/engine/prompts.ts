import type { Cost } from '../../shared/game/costs.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { Press } from './input/controls.ts';

/** What a key does just now. */
export interface Prompt {
  press: Press;
  /** Tells it from its feature's other prompts, as for `promptKey` in the context. */
  name?: string;
  /** A prompt with no label is not listed on the screen, because it has a button of its own or is always there. */
  label?: string;
  cost?: Cost;
  /** It is offered to a player who is down, too. */
  whileDown?: boolean;
  /** The tile that it acts on, if the same prompt could next be offered for another. */
  tile?: Tile;
  /** It is meant to be pressed several times running, even if its label changes. */
  repeats?: boolean;
  run(): void;
}

export interface OfferedPrompt extends Prompt {
  /** The same for as long as it acts on the same thing. */
  id: string;
}
