import { Close } from '../../shared/protocol/socket/messages.ts';
import type { Random } from '../../shared/worldgen/random.ts';
import { type WorldRecord, withChecksum } from '../records.ts';
import { preservedSettingsOf, withPreservedSettings } from '../save/preserved.ts';
import { saveWorld } from '../save/save.ts';
import { createWorld } from '../step/create.ts';
import { anyCurse } from './faults.ts';
import type { MemoryServer } from './memory/server.ts';

/** Rolls a world back and resets it, as an owner does: it is stopped, and its records are replaced before it loads again. */
export class Rewinds {
  readonly counts = { rollbacks: 0, resets: 0 };
  private backup?: WorldRecord[];
  private due?: keyof Rewinds['counts'];

  constructor(
    private readonly server: MemoryServer,
    private readonly random: Random,
  ) {}

  /** Call once a tick. */
  inject(): void {
    const { disk, live } = this.server;
    const once = (inTicks: number): boolean => this.random.next() < 1 / inTicks;
    if (once(600)) this.backup = disk.records;
    const kind = once(8000) ? 'resets' : once(3000) && this.backup !== undefined ? 'rollbacks' : undefined;
    if (kind === undefined) return;
    this.due = kind;
    void live?.stop(Close.worldRestarting);
  }

  /** Call while the world is unloaded. True if its records were replaced. */
  carryOut(): boolean {
    const { due, backup, random } = this;
    if (due === undefined) return false;
    const { disk, world } = this.server;
    const { content } = world.catalog;
    const today = preservedSettingsOf(disk.records.map(withChecksum));
    if (due === 'rollbacks' && backup !== undefined)
      disk.replace(withPreservedSettings(backup.map(withChecksum), today));
    else {
      const seed = random.between(0, 0xffffff);
      const legacy = { curse: anyCurse(content, random), cursesOpen: today?.cursesOpen ?? 0 };
      disk.replace(
        saveWorld(createWorld(content, { seed, secret: `simulated ${seed}`, options: today?.options, legacy })),
      );
    }
    this.counts[due]++;
    this.due = undefined;
    return true;
  }
}
