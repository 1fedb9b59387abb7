import { type Clock, sleepOn } from '../../../shared/clock.ts';
import type { RecordChange, WorldRecord } from '../../records.ts';
import type { Storage } from '../../runner/ports.ts';

/** One world's records in memory, which can be made to fail as a database does. */
export class MemoryDisk {
  /** The faults to inject: saves fail, backups fail, and each save is delayed. */
  isFull = false;
  refusesBackups = false;
  delayMs = 0;
  readonly backups: string[] = [];
  private readonly stored = new Map<string, WorldRecord>();
  private lease?: AbortController;

  constructor(private readonly clock: Clock) {}

  get records(): WorldRecord[] {
    return [...this.stored.values()];
  }

  write(changes: readonly RecordChange[]): void {
    for (const { kind, id, data } of changes) {
      if (data === null) this.stored.delete(kind + id);
      else this.stored.set(kind + id, { kind, id, data });
    }
  }

  replace(records: readonly WorldRecord[]): void {
    this.stored.clear();
    this.write(records);
  }

  /** Stops the lease holder from writing, as after a takeover or a kill. */
  revokeLease(): void {
    this.lease?.abort();
  }

  takeLease(): Storage {
    this.revokeLease();
    this.lease = new AbortController();
    const { signal } = this.lease;
    return {
      lost: signal,
      save: async (changes) => {
        if (this.delayMs > 0) await sleepOn(this.clock, this.delayMs);
        signal.throwIfAborted();
        if (this.isFull) throw new Error('the disk is full');
        this.write(changes);
      },
      backUp: async (reason) => {
        if (this.refusesBackups) throw new Error('the disk is full');
        this.backups.push(reason);
      },
      release: async () => {},
    };
  }
}
