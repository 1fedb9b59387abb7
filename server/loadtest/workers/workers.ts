import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { builtPath } from '../../paths.ts';
import { addTally, emptyTally, type Tally } from '../figures/tally.ts';
import { type Plan, worstDelayMs } from '../plan.ts';
import type { Assignment, FromWorker, ToWorker } from './messages.ts';

const PLAYERS_PER_WORKER = 160;
const WIND_DOWN_MS = 10_000;

/** The bots' processes, and the sums of what they report. Each list of tallies is by the worlds' index. */
export class Workers {
  readonly totals: Tally[];
  /** The errors that belong to no single world. */
  readonly errors: string[] = [];
  private readonly windows = new Set<Tally[]>();
  private readonly plan: Plan;
  private readonly members;

  constructor({ server, plan, worlds }: Assignment) {
    this.plan = plan;
    this.totals = worlds.map(emptyTally);
    const count = Math.min(Math.ceil(plan.players / PLAYERS_PER_WORKER), availableParallelism(), worlds.length);
    this.members = Array.from({ length: count }, (_, index) => {
      // What a scenario prints goes to standard error, which leaves standard output to the report.
      const child = fork(builtPath('load-worker.js'), { execArgv: [], stdio: ['ignore', 2, 'inherit', 'ipc'] });
      const member = { child, phase: 'loading' as FromWorker['phase'], exited: once(child, 'close') };
      child.on('message', ({ tallies, phase }: FromWorker) => {
        for (const sums of [this.totals, ...this.windows])
          for (const [world, tally] of tallies) addTally(sums[world], tally);
        member.phase = phase;
      });
      child.on('close', () => {
        if (member.phase !== 'done') this.errors.push('a process of bots did not finish');
        member.phase = 'done';
      });
      child.send({ server, plan, worlds: worlds.filter((world) => world.index % count === index) } satisfies ToWorker);
      return member;
    });
  }

  isAny(phase: FromWorker['phase']): boolean {
    return this.members.some((member) => member.phase === phase);
  }

  total(countOf: (tally: Tally) => number): number {
    return this.totals.reduce((sum, tally) => sum + countOf(tally), 0);
  }

  /** Returns a function that ends the counting and returns its sums. */
  startCounting(): () => Tally[] {
    const sums = this.totals.map(emptyTally);
    this.windows.add(sums);
    return () => {
      this.windows.delete(sums);
      return sums;
    };
  }

  start(): void {
    this.tell('start');
  }

  async stop(): Promise<void> {
    this.tell('stop');
    const kill = (): unknown => this.members.map(({ child }) => child.kill('SIGKILL'));
    const timer = setTimeout(kill, WIND_DOWN_MS + 2 * worstDelayMs(this.plan));
    await Promise.all(this.members.map(({ exited }) => exited));
    clearTimeout(timer);
  }

  private tell(message: ToWorker): void {
    for (const { child } of this.members) if (child.connected) child.send(message, () => {});
  }
}
