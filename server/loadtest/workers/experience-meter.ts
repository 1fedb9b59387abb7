import { TICK_MS } from '../../../shared/game/time.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Experience } from '../figures/tally.ts';

/** A room answers an input with its next update, and these are at most this far apart. */
const ANSWER_DUE_MS = 5 * TICK_MS;

export interface Sight {
  atMs: number;
  tick: number;
  hp: number;
  /** The corrections on this connection. */
  corrections: number;
  /** The bot has sent an input that is not yet acknowledged. */
  isWaiting: boolean;
}

/**
 * Turns what a bot sees into what a person would have noticed. A freeze is time that passed for the bot but not in the
 * game that it was shown, so an idle room's silence is not one.
 */
export class ExperienceMeter {
  private lastUpdate?: Sight;
  private waitingSinceMs?: number;

  /** Call after each frame, and now and then between frames, so that a freeze counts even if it never ends. */
  look(now: Sight): Experience {
    const last = this.lastUpdate ?? now;
    const isUpdate = now === last || now.tick !== last.tick;
    if (isUpdate || !now.isWaiting) this.waitingSinceMs = undefined;
    if (now.isWaiting) this.waitingSinceMs ??= now.atMs;
    if (!isUpdate) {
      const freezeMs = Math.max(0, now.atMs - (this.waitingSinceMs ?? now.atMs) - ANSWER_DUE_MS);
      return { freezeMs, corrections: 0, harm: 0, downs: 0 };
    }
    this.lastUpdate = now;
    return {
      freezeMs: Math.max(0, now.atMs - last.atMs - Math.max(0, now.tick - last.tick) * TICK_MS),
      corrections: now.corrections >= last.corrections ? now.corrections - last.corrections : now.corrections,
      harm: Math.max(0, last.hp - now.hp),
      downs: Number(last.hp > 0 && now.hp === 0),
    };
  }

  /** Call while the bot is away on purpose, so that the time does not count as a freeze. */
  rest(): void {
    this.lastUpdate = undefined;
  }
}

/** What a session shows at this moment. */
export function sightOf({ view, prediction, clock }: Session): Sight {
  const { corrections, pending } = prediction;
  return { atMs: clock.now(), tick: view.tick, hp: view.me.hp, corrections, isWaiting: pending > 0 };
}
