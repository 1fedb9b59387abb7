import type { Cost } from '../../shared/game/costs.ts';
import type { Shell } from '../app/shell.ts';
import { FEATURES } from '../app/tables/features.ts';
import type { Press } from './input/controls.ts';

/** What a key does just now. */
export interface Prompt {
  command: Press;
  /** Without one it is not listed on the screen, because it has a button of its own or is always there. */
  label?: string;
  cost?: Cost;
  /** It is offered to a player who is down, too. */
  whileDown?: boolean;
  run(): void;
}

/** One prompt for each command that does something. The screen lists these, and the keys run the same. */
export function promptsFor(shell: Shell): Prompt[] {
  const isDown = shell.session.view.me.hp === 0;
  return FEATURES.flatMap((feature) => feature.prompts?.(shell) ?? [])
    .filter(({ whileDown }) => whileDown || !isDown)
    .filter(({ command }, index, all) => all.findIndex((other) => other.command === command) === index);
}
