import type { Command } from '../step/commands.ts';
import type { CommandSource, RunnerState } from './ports.ts';

/** Repeats a horde's staging at each tick until the world unloads, since the command tops the horde up only once. */
export class Horde implements CommandSource {
  private topUp?: Command;

  /** Remembers the last horde staging among these commands. */
  follow(commands: readonly Command[]): void {
    for (const command of commands) {
      if (command.type !== 'stage' || command.staging.type !== 'horde') continue;
      this.topUp = command.staging.count > 0 ? command : undefined;
    }
  }

  collect(commands: Command[], state: RunnerState): void {
    if (this.topUp !== undefined && state === 'running') commands.push(this.topUp);
  }
}
