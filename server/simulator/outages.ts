import { sleepOn } from '../../shared/clock.ts';
import { Close } from '../../shared/protocol/socket/messages.ts';
import type { Random } from '../../shared/worldgen/random.ts';
import type { MemoryServer } from './memory/server.ts';

/** Injects failures around a runner: of its disk, its backups and its lease. It also stops the runner at random. */
export class Outages {
  readonly counts = { fullDisks: 0, slowDisks: 0, lostLeases: 0, stops: 0 };

  constructor(
    private readonly server: MemoryServer,
    private readonly random: Random,
  ) {}

  /** Call once a tick. */
  inject(): void {
    const { counts, random } = this;
    const { disk, live } = this.server;
    const once = (inTicks: number): boolean => random.next() < 1 / inTicks;
    // Stops and lost leases are likeliest while saves are in trouble, since that is when they can do harm.
    const endsIn = disk.isFull || disk.delayMs > 0 ? 150 : 3000;
    if (once(2000)) {
      counts.fullDisks++;
      disk.isFull = true;
      this.mendSoon({ isFull: false });
    }
    if (once(2000)) {
      counts.slowDisks++;
      disk.delayMs = random.between(10, 2500);
      this.mendSoon({ delayMs: 0 });
    }
    if (once(2000)) {
      disk.refusesBackups = true;
      this.mendSoon({ refusesBackups: false });
    }
    if (once(endsIn)) {
      counts.lostLeases++;
      disk.revokeLease();
    }
    if (once(endsIn)) {
      counts.stops++;
      void live?.stop(Close.worldRestarting);
    }
  }

  private mendSoon(mended: Partial<MemoryServer['disk']>): void {
    const { clock, disk } = this.server;
    void sleepOn(clock, this.random.between(100, 8000)).then(() => Object.assign(disk, mended));
  }
}
