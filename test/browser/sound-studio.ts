// Runs in a page: renders the game's sound offline, through its real mixer, and measures it.
import { Ambience } from '../../client/engine/audio/ambience.ts';
import { bandSoundsAt } from '../../client/engine/audio/bands.ts';
import { Conductor } from '../../client/engine/audio/conductor.ts';
import { Mixer } from '../../client/engine/audio/mixer.ts';
import { wakeAudio } from '../../client/engine/audio/synth.ts';
import { settings } from '../../client/engine/settings.ts';

const RATE = 44_100;
const STEP_SECONDS = 0.2;

/** `cues` are `{ at, sound, ...playing }`, with `at` a multiple of a step. Both volumes are at their highest. */
async function render({ seconds, cues = [], bands, row, mood, hasDrone = true, keepsSamples }) {
  let seed = 1;
  Math.random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const context = new OfflineAudioContext(2, Math.ceil(seconds * RATE), RATE);
  const mixer = new Mixer(context);
  const [ambience, conductor] = [new Ambience(mixer), new Conductor(mixer)];
  const here = bands && bandSoundsAt(bands, row);
  const played = [];
  if (here && !hasDrone) mixer.setEcho(here[0][0].echo);
  for (let step = 0; step * STEP_SECONDS < seconds - STEP_SECONDS; step++) {
    void context.suspend(step * STEP_SECONDS).then(() => {
      if (here && hasDrone) ambience.follow(here);
      if (mood) conductor.follow(mood);
      for (const cue of cues) if (Math.round(cue.at / STEP_SECONDS) === step) played.push(mixer.play(cue.sound, cue));
      return context.resume();
    });
  }
  const buffer = await context.startRendering();
  const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
  const steps = [];
  for (let from = 0; from + STEP_SECONDS * RATE <= left.length; from += STEP_SECONDS * RATE) {
    let [peak, leftPower, rightPower] = [0, 0, 0];
    for (let at = from; at < from + STEP_SECONDS * RATE; at++) {
      peak = Math.max(peak, Math.abs(left[at]), Math.abs(right[at]));
      leftPower += left[at] ** 2 / (STEP_SECONDS * RATE);
      rightPower += right[at] ** 2 / (STEP_SECONDS * RATE);
    }
    steps.push({ peak, leftPower, rightPower });
  }
  return { played, steps, samples: keepsSamples ? await base64Of(left) : undefined };
}

async function base64Of(samples) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([samples]));
  await new Promise((resolve) => reader.addEventListener('load', resolve));
  return reader.result.split(',')[1];
}

Object.assign(window, { render, wakeAudio, settings });
