import type { Command } from '../step/commands.ts';

export type RequestResult =
  | 'done'
  /** The commands asked for a new generation, and none was begun. The others among them were run. */
  | 'no-new-generation'
  /** No command was run, because the World is unloading. They can go to its next runner. */
  | 'too-late'
  /** The commands were not run, or made their tick throw. They must not be sent again. */
  | 'failed';

interface Request {
  commands: readonly Command[];
  answer(result: RequestResult): void;
}

/** A queue of commands whose sender waits until they, and any upheaval that they start, are done. */
export class Requests {
  private readonly waiting: Request[] = [];
  private readonly running: Request[] = [];

  get size(): number {
    return this.waiting.length + this.running.length;
  }

  get areRunning(): boolean {
    return this.running.length > 0;
  }

  add(commands: readonly Command[]): Promise<RequestResult> {
    return new Promise((answer) => this.waiting.push({ commands, answer }));
  }

  collect(commands: Command[]): void {
    if (this.waiting.length === 0) return;
    for (const request of this.waiting) commands.push(...request.commands);
    this.running.push(...this.waiting.splice(0));
  }

  finish(hasCollapsed: boolean): void {
    for (const { commands, answer } of this.running.splice(0))
      answer(!hasCollapsed && commands.some(({ type }) => type === 'newGeneration') ? 'no-new-generation' : 'done');
  }

  refuse(waitingAs: 'too-late' | 'failed'): void {
    for (const { answer } of this.waiting.splice(0)) answer(waitingAs);
    for (const { answer } of this.running.splice(0)) answer('failed');
  }
}
