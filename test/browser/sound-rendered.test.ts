import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MAX_VOICES } from '../../client/engine/audio/mixer.ts';
import { tone } from '../../client/engine/audio/voice.ts';
import { comingLoose, ringNote, shatter } from '../../client/features/cutting/sounds.ts';
import { STRIKES } from '../../client/features/digging/sounds.ts';
import { EVERY_SOUND, secondsOf } from '../rules/client/sound-list.ts';
import { launchBrowser, noBrowser } from '../support/browser.ts';
import { cleanUp } from '../support/server.ts';
import { content } from '../support/world.ts';

const STEP_SECONDS = 0.2;
const bands = content.layers;

/** In decibels below the most that a speaker takes. `loudest` and `quietest` are of any fifth of a second. */
function levelsOf(steps, from = 0, to = Infinity) {
  const part = steps.slice(Math.round(from / STEP_SECONDS), Math.round(to / STEP_SECONDS));
  const powers = part.map(({ leftPower, rightPower }) => (leftPower + rightPower) / 2);
  return {
    peak: 20 * Math.log10(Math.max(...part.map(({ peak }) => peak))),
    loudest: 10 * Math.log10(Math.max(...powers)),
    quietest: 10 * Math.log10(Math.min(...powers)),
    mean: 10 * Math.log10(powers.reduce((sum, power) => sum + power) / powers.length),
  };
}

describe.skipIf(noBrowser)('rendered in Chromium', () => {
  let page;
  beforeAll(async () => {
    const studio = fileURLToPath(new URL('./sound-studio.ts', import.meta.url));
    const { outputFiles } = await build({ entryPoints: [studio], bundle: true, write: false });
    page = await (await launchBrowser()).newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
  });
  afterAll(cleanUp);

  /** When RECORDINGS names a folder, it keeps the left channel there, as 32-bit floats at 44,100 Hz. */
  async function render(name, take) {
    const folder = process.env.RECORDINGS;
    const rendered = await page.evaluate((each) => window.render(each), { ...take, keepsSamples: !!folder });
    if (folder) writeFileSync(join(folder, `${name}.f32`), rendered.samples, 'base64');
    return rendered;
  }

  test('every effect is heard, and none clips', async () => {
    let end = 0.4;
    const cues = EVERY_SOUND.map(([name, sound]) => {
      const at = end;
      end += Math.ceil(secondsOf(sound) / STEP_SECONDS + 0.5) * STEP_SECONDS;
      return { name, sound, at, end };
    });
    const { steps } = await render('effects', { seconds: end + 0.4, cues });
    const levels = cues.map(({ name, at, end }) => ({ name, ...levelsOf(steps, at, end) }));
    expect(levels.filter(({ peak, loudest }) => !(peak < -1 && loudest > -40))).toEqual([]);
  });

  test.each(bands)('the drone of $id never stops, and stays under the effects', async ({ id, firstRow }) => {
    const { quietest, loudest } = levelsOf((await render(id, { seconds: 6, bands, row: firstRow })).steps, 2);
    expect(quietest).toBeGreaterThan(-55);
    expect(loudest).toBeLessThan(-28);
  });

  test('a blow rings on in granite, and dies at once in the meadow', async () => {
    const ringing = async (id) => {
      const row = bands.find((band) => band.id === id).firstRow;
      const take = { seconds: 4, bands, row, hasDrone: false, cues: [{ at: 2, sound: STRIKES.stone }] };
      return levelsOf((await render(`echo-${id}`, take)).steps, 2.4).mean;
    };
    expect(await ringing('granite')).toBeGreaterThan((await ringing('surface')) + 10);
  });

  test('the music grows from its thinnest to its fullest, with no silence and no clipping', async () => {
    const moods = [
      [0, 'calm'],
      [12, 'calm'],
      [12, 'wave'],
      [12, 'stand'],
      [12, 'guardian'],
    ];
    let before = -40;
    for (const [litLanterns, danger] of moods) {
      const name = `music-${litLanterns}-${danger}`;
      const take = { seconds: 8, bands, row: 100, hasDrone: false, mood: { mode: 'minor', danger, litLanterns } };
      const { peak, quietest, mean } = levelsOf((await render(name, take)).steps);
      expect(peak, name).toBeLessThan(-1);
      expect(quietest, name).toBeGreaterThan(-65);
      expect(mean, name).toBeGreaterThan(before);
      before = mean;
    }
  });

  test('a larger piece bursts louder', async () => {
    const cues = [1, 12, 61].map((tiles, index) => ({ at: 1 + 2 * index, sound: shatter(tiles) }));
    const { steps } = await render('bursts', { seconds: 7, cues });
    const [small, middling, large] = cues.map(({ at }) => levelsOf(steps, at, at + 2).mean);
    expect(middling).toBeGreaterThan(small + 1.5);
    expect(large).toBeGreaterThan(middling + 1.5);
  });

  test('a piece coming loose hushes the music, which then comes back', async () => {
    const mood = { mode: 'minor', danger: 'guardian', litLanterns: 3 };
    const faint = comingLoose().map((voice) => ({ ...voice, gain: 1e-4 }));
    const { steps } = await render('breath', { seconds: 6, mood, cues: [{ at: 2, sound: faint }] });
    const hushed = levelsOf(steps, 2.4, 3).mean;
    expect(levelsOf(steps, 1, 2).mean).toBeGreaterThan(hushed + 10);
    expect(levelsOf(steps, 5).mean).toBeGreaterThan(hushed + 10);
  });

  test('a sound from the left is heard on the left', async () => {
    const { steps } = await render('left', { seconds: 1, cues: [{ at: 0.2, sound: STRIKES.metal, pan: -0.8 }] });
    expect(steps[1].leftPower).toBeGreaterThan(10 * steps[1].rightPower);
  });

  test('everything at once, from one side, over a boss in the longest echo, does not clip', async () => {
    const weightOf = (sound) => sound.reduce((sum, { gain }) => sum + gain, 0) / sound.length;
    const loudestFirst = EVERY_SOUND.map(([, sound]) => sound).sort((a, b) => weightOf(b) - weightOf(a));
    const cues = [1, 1.4, 2, 2.6, 3].flatMap((at) => loudestFirst.map((sound) => ({ at, sound, pan: 1 })));
    const mood = { mode: 'minor', danger: 'guardian', litLanterns: 12 };
    const { peak, quietest } = levelsOf(
      (await render('pile-up', { seconds: 5, cues, bands, row: 800, mood })).steps,
      1,
    );
    expect(peak).toBeLessThan(-0.5);
    expect(quietest).toBeGreaterThan(-30);
  });

  test('voices are bounded, a din leaves room for the cut, and a sound is not doubled', async () => {
    const din = Array.from({ length: 200 }, (_, index) => ({
      at: 0,
      sound: [tone('sine', 200 + index, 200, 0.3, 0.1)],
    }));
    const cut = { at: 0, sound: ringNote(3) };
    const { played } = await render('din', { seconds: 1, cues: [...din, cut, cut, { ...din[0], at: 0.6 }] });
    const [first, doubled, later] = played.slice(din.length);
    expect(played.filter(Boolean).length).toBeLessThan(MAX_VOICES);
    expect({ first, doubled, later }).toEqual({ first: true, doubled: false, later: true });
  });

  test('audio comes back from an interruption, and rests while the page is hidden or muted', async () => {
    const states = await page.evaluate(() => {
      let context;
      let isInCall = false;
      // Chromium has no `interrupted` to give, so this stands in for iOS.
      window.AudioContext = class extends OfflineAudioContext {
        state = 'suspended';
        constructor() {
          super(2, 1, 44_100);
          context = this;
        }
        become(state) {
          this.state = state;
          this.dispatchEvent(new Event('statechange'));
        }
        resume = async () => (isInCall ? Promise.reject(new Error('in a call')) : this.become('running'));
        suspend = async () => this.become('suspended');
      };
      const hide = (value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      };
      const steps = {
        woken: () => wakeAudio(),
        briefInterruption: () => context.become('interrupted'),
        inCall() {
          isInCall = true;
          context.become('interrupted');
        },
        touchAfterCall() {
          isInCall = false;
          wakeAudio();
        },
        hidden: () => hide(true),
        locked: () => context.become('interrupted'),
        unlocked: () => hide(false),
        muted() {
          settings.volume.value = 0;
        },
      };
      return Object.fromEntries(
        Object.entries(steps).map(([name, step]) => {
          step();
          return [name, context.state];
        }),
      );
    });
    expect(states).toEqual({
      woken: 'running',
      briefInterruption: 'running',
      inCall: 'interrupted',
      touchAfterCall: 'running',
      hidden: 'suspended',
      locked: 'interrupted',
      unlocked: 'running',
      muted: 'suspended',
    });
  });
});
