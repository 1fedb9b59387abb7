// The page's one audio context, and the functions that play a sound on it.

import { effect } from '@preact/signals';
import { distance, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { settings } from '../settings.ts';
import { Mixer } from './mixer.ts';
import type { Sound, Voice } from './voice.ts';

export type { Voice };

/** Quieter than this, a sound is not worth its voices. */
const MIN_LOUDNESS = 0.01;

let output: { context: AudioContext; mixer: Mixer } | undefined;

/** Browsers allow sound only after a key or a touch, so call this from one. */
export function wakeAudio(): void {
  if (output === undefined) {
    const context = new AudioContext();
    const mixer = new Mixer(context);
    output = { context, mixer };
    effect(() => {
      mixer.master.gain.value = settings.volume.value ** 2;
      mixer.music.gain.value = settings.musicVolume.value ** 2;
      runWhileHeard(context);
    });
    context.addEventListener('statechange', () => runWhileHeard(context));
    document.addEventListener('visibilitychange', () => runWhileHeard(context));
  }
  runWhileHeard(output.context);
}

function runWhileHeard(context: AudioContext): void {
  const isHeard = !document.hidden && settings.volume.peek() > 0;
  // Besides `suspended`, iOS has `interrupted`, for a call or a locked screen. While the call lasts it refuses to
  // resume, and the next key or touch asks again.
  if (isHeard !== (context.state === 'running')) (isHeard ? context.resume() : context.suspend()).catch(() => {});
}

/** Undefined while the page cannot be heard, so that sounds do not pile up for its return. */
export function liveMixer(): Mixer | undefined {
  return output?.context.state === 'running' ? output.mixer : undefined;
}

/** Plays a sound. `pan` runs from -1, left, to 1. `vary` detunes it a little at random, so that repeats differ. */
export function play(sound: Sound, loudness = 1, pan = 0, vary = 0.06): void {
  if (loudness >= MIN_LOUDNESS) liveMixer()?.play(sound, { loudness, pan, pitch: 1 + (Math.random() * 2 - 1) * vary });
}

/** Plays a warning from the direction of its place, however far off that is. */
export function playToward(listener: Point, at: Point, sound: Sound): void {
  play(sound, 1, (0.8 * (at.x - listener.x)) / Math.max(TILE_SIZE, distance(at, listener)));
}
