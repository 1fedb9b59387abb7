import { takeUnsaved } from '../save/save.ts';
import { finish } from '../world/work.ts';
import type { World } from '../world/world.ts';
import { inSlices } from './in-slices.ts';
import type { Saver } from './saver.ts';

/** More unsaved chunks than this are copied in slices, with the world paused. */
const MAX_CHUNKS_IN_A_TICK = 128;

/** Copies a World's changes between two steps, and hands them to the saver. No tick waits for the disk. */
export class Autosave {
  private hasChanged = false;

  constructor(
    private readonly world: World,
    readonly saver: Saver,
  ) {}

  get needsPause(): boolean {
    return this.world.unsaved.chunks.size > MAX_CHUNKS_IN_A_TICK;
  }

  markChanged(): void {
    this.hasChanged = true;
  }

  /** Within a tick. Also tries again after a failure. */
  saveIfChanged(): void {
    const { world, saver } = this;
    if (!this.hasChanged && world.unsaved.chunks.size === 0 && !saver.isFailing) return;
    this.hasChanged = false;
    saver.add(finish(takeUnsaved(world)), world.deeds.tilesDug);
    void saver.flush();
  }

  /** The World must not step meanwhile. Resolves once the changes are copied, which is before they are written. */
  async saveInSlices(): Promise<void> {
    const { world, saver } = this;
    this.hasChanged = false;
    saver.add(await inSlices(takeUnsaved(world)), world.deeds.tilesDug);
    void saver.flush();
  }
}
