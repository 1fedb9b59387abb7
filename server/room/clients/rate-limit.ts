import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';

/**
 * Allows `burst` at once, and `perSecond` after that. It goes by ticks and reads no clock, which keeps it cheap enough
 * for every frame, and true on a clock that a test turns.
 */
export class RateLimit {
  /** The allowance that is left, in twentieths, so that each tick adds a whole number. */
  private left: number;

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
  ) {
    this.left = burst * TICKS_PER_SECOND;
  }

  /** Call once a tick. */
  refill(): void {
    this.left = Math.min(this.burst * TICKS_PER_SECOND, this.left + this.perSecond);
  }

  take(): boolean {
    if (this.left < TICKS_PER_SECOND) return false;
    this.left -= TICKS_PER_SECOND;
    return true;
  }
}
