import { Refused } from '../../shared/protocol/refusals.ts';

/** By then the caller has given up. */
const MAX_WAIT_MS = 10_000;

/** Runs the jobs of each name one after another. */
export class Turns {
  private readonly lastJobs = new Map<string, Promise<unknown>>();

  take<T>(name: string, job: () => Promise<T>): Promise<T> {
    const untilMs = performance.now() + MAX_WAIT_MS;
    const result = Promise.resolve(this.lastJobs.get(name)).then(() =>
      performance.now() < untilMs ? job() : Promise.reject(new Refused('unavailable')),
    );
    const ended: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.lastJobs.get(name) === ended && this.lastJobs.delete(name));
    this.lastJobs.set(name, ended);
    return result;
  }
}
