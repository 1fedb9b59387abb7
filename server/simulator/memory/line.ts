import type { Clock } from '../../../shared/clock.ts';
import type { Random } from '../../../shared/worldgen/random.ts';

export interface LineQuality {
  /** The time of a round trip. */
  latencyMs?: number;
  /** The most that is added to a round trip by chance. */
  jitterMs?: number;
}

/** The network between one player and a server in memory. */
export class Line {
  /** While this is set, no new request or socket gets through. */
  isDown = false;
  /** While a direction is set, what an open socket sends that way is lost, and neither end is told. */
  readonly loses = { up: false, down: false };
  /** A function for each open socket, which cuts it. */
  readonly cuts = new Set<() => void>();
  private stalledUntilMs = 0;

  constructor(
    private readonly clock: Clock,
    readonly random: Random,
    private readonly quality: LineQuality,
  ) {}

  /** As when every packet is dropped for a while: nothing closes, and TCP delivers it all afterwards. */
  stall(ms: number): void {
    this.stalledUntilMs = this.clock.now() + ms;
  }

  /** Cuts every open socket. Both ends learn of it at once. */
  cut(): void {
    for (const cut of this.cuts) cut();
    Object.assign(this.loses, { up: false, down: false });
  }

  /** One direction of one connection. As in TCP, nothing overtakes what was sent before it. */
  channel(way?: 'up' | 'down'): (deliver: () => void) => void {
    const { clock, random } = this;
    const { latencyMs = 0, jitterMs = 0 } = this.quality;
    const waiting: (() => void)[] = [];
    let lastDueMs = 0;
    const release = (): void => {
      if (clock.now() < this.stalledUntilMs) clock.at(this.stalledUntilMs, release);
      else waiting.shift()?.();
    };
    return (deliver) => {
      if (way !== undefined && this.loses[way]) return;
      waiting.push(deliver);
      lastDueMs = Math.max(lastDueMs, clock.now() + (latencyMs + random.next() * jitterMs) / 2);
      clock.at(lastDueMs, release);
    };
  }
}
