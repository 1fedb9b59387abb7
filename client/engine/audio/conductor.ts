import type { Mixer } from './mixer.ts';
import { beatSecondsOf, composeBeat, type Mood, PHRASE_BEATS } from './music.ts';

/** Beats are handed to the mixer this early, so that a slow frame does not make them late. */
const AHEAD_SECONDS = 0.7;

/** Schedules the music, beat by beat. */
export class Conductor {
  private beat = 0;
  private beatAt = 0;
  private mood?: Mood;

  constructor(private readonly mixer: Mixer) {}

  /** Call it a few times a second. */
  follow(wanted: Mood): void {
    const { mixer } = this;
    // After a pause the music goes on from where it was, and does not hurry to catch up.
    if (this.beatAt < mixer.now) this.beatAt = mixer.now + 0.05;
    while (this.beatAt < mixer.now + AHEAD_SECONDS) {
      const mood = this.turnTo(wanted);
      composeBeat(this.beat++, mood).forEach((sound, part) => {
        mixer.schedule(sound, mixer.music, this.beatAt, { pan: 0.35 * Math.sin(2.4 * part) });
      });
      this.beatAt += beatSecondsOf(mood);
    }
  }

  /**
   * Moves toward the wanted mood: danger changes on the next strong beat, and the mode between phrases. A new lantern
   * starts the theme.
   */
  private turnTo(wanted: Mood): Mood {
    const last = this.mood ?? wanted;
    if (this.beat % 2 === 1) return last;
    const themeBeats = 12 * PHRASE_BEATS;
    if (wanted.litLanterns > last.litLanterns) this.beat = Math.ceil(this.beat / themeBeats) * themeBeats;
    this.mood = this.beat % PHRASE_BEATS === 0 ? wanted : { ...wanted, mode: last.mode };
    return this.mood;
  }
}
