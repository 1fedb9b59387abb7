import { isUnderBlow, MAX_REWIND_TICKS } from '../features/health/blows.ts';
import type { BlowLanded } from '../features/health/messages.ts';
import { ticksIn } from '../game/time.ts';
import type { GameView } from '../game/view.ts';

/** Predicts which blows hit the local player, a round trip before the server's verdict comes. */
export class ForeseenHits {
  /** The server waits for an input that names this tick, or a later one. */
  awaitedTick?: number;
  private hitTick = -Infinity;
  private isConfirmed = true;

  /** True if the blow hits. */
  judge({ me, tick, catalog }: GameView, { at: [x, y, radius] }: BlowLanded): boolean {
    this.awaitedTick = tick;
    if (!isUnderBlow({ x, y, radius }, me) || tick < this.hitTick + ticksIn(catalog.balance.player.graceSeconds))
      return false;
    this.hitTick = tick;
    this.isConfirmed = false;
    return true;
  }

  /** Call when the player loses health. True if that was foreseen. */
  confirm(tick: number): boolean {
    const wasForeseen = !this.isConfirmed && tick <= this.hitTick + MAX_REWIND_TICKS + 1;
    this.isConfirmed = true;
    return wasForeseen;
  }
}
