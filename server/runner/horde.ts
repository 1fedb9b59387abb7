import type { Command } from '../step/commands.ts';
import type { CommandSource, RunnerState } from './ports.ts';

/** A staged horde tops itself up once. This gives its command again at each tick, until the world unloads. */
export class Horde implements CommandSource {
  private topUp?: Command;

  /** Takes note of the last horde among these. */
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
