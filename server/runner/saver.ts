import type { Clock } from '../../shared/clock.ts';
import type { JournalNote } from '../../shared/protocol/journal.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { inSlices } from '../in-slices.ts';
import type { RecordChange } from '../records.ts';
import { takeUnsaved } from '../save/save.ts';
import { takeJournalNotes } from '../world/journal.ts';
import type { World } from '../world/world.ts';
import type { Storage } from './ports.ts';

/** More unsaved chunks than this, or fixtures in them, are too many to copy within a tick. */
const MAX_IN_A_TICK = { chunks: 128, fixtures: 4000 };
const STALLED_MS = 5000;

/**
 * Copies a World's changes between two steps, and writes them, one transaction at a time, while the World goes on. What
 * fails to be written is kept, and goes with the next.
 */
export class Saver {
  isFailing = false;
  private pending = new Map<string, RecordChange>();
  private readonly notes: JournalNote[] = [];
  private tilesDug = 0;
  private writing: Promise<boolean> = Promise.resolve(true);
  private queued?: Promise<boolean>;
  private pendingSinceMs?: number;
  private writingSinceMs?: number;

  constructor(
    private readonly world: World,
    private readonly storage: Storage,
    private readonly clock: Clock,
    private readonly hooks: { onCopied(changes: readonly RecordChange[]): void; onFailure(error: unknown): void },
  ) {}

  /** How long the oldest change that was copied has waited for the disk. */
  get lagMs(): number {
    const sinceMs = this.writingSinceMs ?? this.pendingSinceMs;
    return sinceMs === undefined ? 0 : this.clock.now() - sinceMs;
  }

  /** The last write failed, or the database has stopped answering. */
  get isInTrouble(): boolean {
    return this.isFailing || this.lagMs > STALLED_MS;
  }

  get needsSlices(): boolean {
    const { unsaved, fixtures } = this.world;
    let count = 0;
    for (const chunk of fixtures.size > MAX_IN_A_TICK.fixtures ? unsaved.chunks : [])
      count += fixtures.inChunk(chunk).size;
    return unsaved.chunks.size > MAX_IN_A_TICK.chunks || count > MAX_IN_A_TICK.fixtures;
  }

  copy(): void {
    this.add(runToEnd(takeUnsaved(this.world)));
  }

  /** Copies a large set of changes in slices. The World must not step meanwhile. */
  async copyInSlices(): Promise<void> {
    this.add(await inSlices(takeUnsaved(this.world), this.clock));
  }

  /** True once all that was copied so far is on disk, false if that failed. */
  flush(): Promise<boolean> {
    this.queued ??= this.writing.then(() => {
      this.queued = undefined;
      this.writing = this.write();
      return this.writing;
    });
    return this.queued;
  }

  private add(changes: readonly RecordChange[]): void {
    for (const change of changes) this.pending.set(change.kind + change.id, change);
    this.notes.push(...takeJournalNotes(this.world));
    this.tilesDug = this.world.deeds.tilesDug;
    this.pendingSinceMs ??= this.clock.now();
    this.hooks.onCopied(changes);
  }

  private async write(): Promise<boolean> {
    const batch = this.pending;
    if (batch.size === 0) return true;
    this.pending = new Map();
    const notes = this.notes.splice(0);
    this.writingSinceMs = this.pendingSinceMs;
    this.pendingSinceMs = undefined;
    try {
      await this.storage.save([...batch.values()], this.tilesDug, notes);
      this.isFailing = false;
    } catch (error) {
      this.pending = new Map([...batch, ...this.pending]);
      this.notes.unshift(...notes);
      this.pendingSinceMs = this.writingSinceMs;
      if (!this.isFailing && !this.storage.lost.aborted) this.hooks.onFailure(error);
      this.isFailing = true;
    }
    this.writingSinceMs = undefined;
    return !this.isFailing;
  }
}
