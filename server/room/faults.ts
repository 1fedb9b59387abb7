import type { Logger } from 'pino';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { Store } from '../store/database.ts';
import { faultOf, setFault } from '../store/faults.ts';

const MAX_TRIES = 3;
/** Faults that are further apart than this do not add up. */
const FORGET_AFTER_MS = 600_000;
/** A world that was stopped gets one more try this often, and after a restart, a rollback or a reset. */
const RETRY_AFTER_MS = 300_000;

const STOPPED =
  'This world was stopped, because a fault in the game broke it again and again. Nothing that was saved is lost. Its owner can roll it back to a backup, and the host can see the fault in the log.';

/** Counts the ticks that threw in each world, and stops a world in which they go on doing so. */
export class Faults {
  private readonly worlds = new Map<string, { count: number; atMs: number }>();

  constructor(
    private readonly store: Store,
    private readonly log: Logger,
  ) {}

  get stoppedWorlds(): number {
    return [...this.worlds.values()].filter(({ count }) => count >= MAX_TRIES).length;
  }

  /** Records a tick that threw. Never rejects. */
  async note(world: string, fault: Error, isRecorded: boolean): Promise<void> {
    const [last, atMs] = [this.worlds.get(world), performance.now()];
    const count = last !== undefined && atMs - last.atMs < FORGET_AFTER_MS ? last.count + 1 : 1;
    this.worlds.set(world, { count, atMs });
    const recording = isRecorded ? `"deepwick world recording ${world} FILE" writes the play up to it` : undefined;
    const line = { world, err: fault, recording };
    if (count < MAX_TRIES) this.log.error(line, 'a tick failed; the world goes on from its last save');
    else {
      this.log.error(line, 'stopped the world, because its ticks keep failing; roll it back');
      await setFault(this.store, world, String(fault)).catch(() => {});
    }
  }

  /** Call before loading a world. Rejects with `Refused` while it is stopped. */
  async allowTry(world: string): Promise<void> {
    const last = this.worlds.get(world);
    const isStopped = last !== undefined && last.count >= MAX_TRIES;
    if ((await faultOf(this.store, world)) === '') {
      if (isStopped) this.forget(world);
    } else if (isStopped && performance.now() - last.atMs < RETRY_AFTER_MS) throw new Refused('world-damaged', STOPPED);
    else {
      if (isStopped) last.count = MAX_TRIES - 1;
      await setFault(this.store, world, '');
    }
  }

  forget(world: string): void {
    this.worlds.delete(world);
  }
}
