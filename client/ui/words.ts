import { TICKS_PER_SECOND } from '../../shared/game/time.ts';

/** For a countdown, which should show zero only when it is over. */
export function wholeSeconds(ticks: number): number {
  return Math.ceil(ticks / TICKS_PER_SECOND);
}
