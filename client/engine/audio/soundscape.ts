import { ROW_HEIGHT } from '../../../shared/hex/tile.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { settings } from '../settings.ts';
import { Ambience } from './ambience.ts';
import { bandSoundsAt } from './bands.ts';
import { Conductor } from './conductor.ts';
import { moodOf } from './mood.ts';
import { liveMixer, wakeAudio } from './synth.ts';

const FOLLOW_MS = 200;

/** Plays the ambience and the music of wherever the player is. Returns a function that stops them. */
export function startSoundscape(session: Pick<Session, 'view'>): () => void {
  let playing: { ambience: Ambience; conductor: Conductor } | undefined;
  // The click that opened the world permits audio, and a player with a gamepad may never click again.
  if (navigator.userActivation?.hasBeenActive) wakeAudio();
  const timer = setInterval(() => {
    const mixer = liveMixer();
    if (mixer === undefined) return;
    const { view } = session;
    const bands = bandSoundsAt(view.terrain.generator.genesis.layers, view.me.y / ROW_HEIGHT);
    playing ??= { ambience: new Ambience(mixer), conductor: new Conductor(mixer) };
    playing.ambience.follow(bands);
    if (settings.musicVolume.value > 0) playing.conductor.follow(moodOf(view, bands[0][0].mode));
  }, FOLLOW_MS);
  return () => {
    clearInterval(timer);
    playing?.ambience.stop();
  };
}
