import type { JournalNote } from '../../shared/features/journal/state.ts';
import type { RecordChange } from '../records.ts';
import type { Lease } from '../store/lease.ts';

const STALLED_MS = 5000;

/** Writes a world's changes, one transaction at a time. What fails to be written is kept, and goes with the next. */
export class Saver {
  isFailing = false;
  private pending = new Map<string, RecordChange>();
  private notes: JournalNote[] = [];
  private tilesDug = 0;
  private writing: Promise<boolean> = Promise.resolve(true);
  private queued?: Promise<boolean>;
  private pendingSinceMs?: number;
  private writingSinceMs?: number;

  constructor(
    private readonly lease: Pick<Lease, 'save'>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** How long the oldest change that was handed over has waited for the disk. */
  get lagMs(): number {
    const sinceMs = this.writingSinceMs ?? this.pendingSinceMs;
    return sinceMs === undefined ? 0 : performance.now() - sinceMs;
  }

  /** The last write failed, or the database has stopped answering. */
  get isInTrouble(): boolean {
    return this.isFailing || this.lagMs > STALLED_MS;
  }

  add(changes: readonly RecordChange[], tilesDug: number, notes: readonly JournalNote[] = []): void {
    this.notes.push(...notes);
    for (const change of changes) this.pending.set(change.kind + change.id, change);
    this.tilesDug = tilesDug;
    this.pendingSinceMs ??= performance.now();
  }

  /** True once all that was added so far is on disk, false if that failed. */
  flush(): Promise<boolean> {
    this.queued ??= this.writing.then(() => {
      this.queued = undefined;
      this.writing = this.write();
      return this.writing;
    });
    return this.queued;
  }

  private async write(): Promise<boolean> {
    const batch = this.pending;
    if (batch.size === 0) return true;
    this.pending = new Map();
    const notes = this.notes.splice(0);
    this.writingSinceMs = this.pendingSinceMs;
    this.pendingSinceMs = undefined;
    try {
      await this.lease.save([...batch.values()], this.tilesDug, notes);
      this.isFailing = false;
    } catch (error) {
      this.pending = new Map([...batch, ...this.pending]);
      this.notes.unshift(...notes);
      this.pendingSinceMs = this.writingSinceMs;
      if (!this.isFailing) this.onFailure(error);
      this.isFailing = true;
    }
    this.writingSinceMs = undefined;
    return !this.isFailing;
  }
}
