import type { Cost } from '../../shared/game/costs.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { Press } from './input/controls.ts';

/** What a key does just now. */
export interface Prompt {
  press: Press;
  /** Distinguishes the prompt from its feature's others, as for `promptKey` in the context. */
  name?: string;
  /** A prompt with no label is not listed on the screen, because it has a button of its own or is always there. */
  label?: string;
  cost?: Cost;
  /** The prompt is also offered to a player who is down. */
  whileDown?: boolean;
  /** The tile that the prompt acts on, if the same prompt could next be offered for another. */
  tile?: Tile;
  /** The prompt is meant to be pressed several times running, even if its label changes. */
  repeats?: boolean;
  run(): void;
}

export interface OfferedPrompt extends Prompt {
  /** Stays the same for as long as the prompt acts on the same thing. */
  id: string;
}
