import { runToEnd } from '../../shared/sliced-job.ts';
import { inSlices } from '../in-slices.ts';
import type { Saver } from '../runner/saver.ts';
import { takeUnsaved } from '../save/save.ts';
import { takeJournalNotes } from '../world/journal.ts';
import type { World } from '../world/world.ts';

/** More unsaved chunks than this, or fixtures in them, are copied in slices, with the world paused. */
const MAX_IN_A_TICK = { chunks: 128, fixtures: 4000 };

/** Copies a World's changes between two steps, and hands them to the saver. No tick waits for the disk. */
export class Autosave {
  private hasChanged = false;

  constructor(
    private readonly world: World,
    readonly saver: Saver,
  ) {}

  get needsPause(): boolean {
    const { unsaved, fixtures } = this.world;
    let count = 0;
    for (const chunk of fixtures.size > MAX_IN_A_TICK.fixtures ? unsaved.chunks : [])
      count += fixtures.inChunk(chunk).size;
    return unsaved.chunks.size > MAX_IN_A_TICK.chunks || count > MAX_IN_A_TICK.fixtures;
  }

  markChanged(): void {
    this.hasChanged = true;
  }

  /** Within a tick. Also tries again after a failure. */
  saveIfChanged(): void {
    const { world, saver } = this;
    if (!this.hasChanged && world.unsaved.chunks.size === 0 && !saver.isFailing) return;
    this.hasChanged = false;
    saver.add(runToEnd(takeUnsaved(world)), world.deeds.tilesDug, takeJournalNotes(world));
    void saver.flush();
  }

  /** The World must not step meanwhile. Resolves once the changes are copied, which is before they are written. */
  async saveInSlices(): Promise<void> {
    const { world, saver } = this;
    this.hasChanged = false;
    saver.add(await inSlices(takeUnsaved(world)), world.deeds.tilesDug, takeJournalNotes(world));
    void saver.flush();
  }
}
