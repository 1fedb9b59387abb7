import type { Material } from '../../shared/content/terrain-schema.ts';
import type { Voice } from './synth.ts';

const noise = (from: number, to: number, seconds: number, gain: number): Voice => ({
  wave: 'noise',
  from,
  to,
  seconds,
  gain,
});
const tone = (wave: OscillatorType, from: number, to: number, seconds: number, gain: number): Voice => ({
  wave,
  from,
  to,
  seconds,
  gain,
});
/** Notes in semitones above middle C, one after another. */
const tune = (notes: number[], step: number, seconds: number, gain: number): Voice[] =>
  notes.map((note, index) => ({
    wave: 'triangle',
    from: 261.6 * 2 ** (note / 12),
    seconds,
    gain,
    delay: index * step,
  }));

export const STRIKES: Record<Material['sound'], Voice[]> = {
  earth: [noise(700, 200, 0.12, 0.7), tone('sine', 130, 60, 0.1, 0.5)],
  stone: [noise(2600, 900, 0.08, 0.6), tone('triangle', 420, 190, 0.07, 0.35)],
  metal: [noise(3500, 2000, 0.04, 0.4), tone('sine', 1480, 1460, 0.25, 0.2), tone('sine', 2290, 2270, 0.16, 0.12)],
  glass: [noise(6000, 4000, 0.05, 0.3), tone('sine', 2640, 2600, 0.3, 0.14), tone('sine', 3950, 3900, 0.2, 0.08)],
  wood: [noise(1200, 600, 0.05, 0.5), tone('triangle', 260, 170, 0.11, 0.6)],
};

export const SOUNDS = {
  crumble: [noise(1100, 130, 0.3, 0.9), tone('sine', 110, 42, 0.2, 0.7)],
  gain: tune([19, 24], 0.06, 0.16, 0.14),
  find: tune([12, 16, 19, 24], 0.07, 0.35, 0.2),
  craft: [tone('square', 880, 860, 0.08, 0.08), ...tune([7, 12, 19], 0.08, 0.3, 0.22)],
  refuse: [tone('square', 160, 120, 0.14, 0.1)],
  hit: [noise(1500, 400, 0.08, 0.6), tone('square', 240, 90, 0.09, 0.15)],
  slay: [noise(900, 200, 0.22, 0.6), tone('sawtooth', 520, 70, 0.22, 0.14)],
  hiss: [{ ...noise(1800, 4200, 0.35, 0.16), swell: 0.7 }],
  hurt: [tone('sawtooth', 200, 70, 0.22, 0.3), noise(500, 200, 0.15, 0.7)],
  down: tune([0, -4, -9], 0.2, 0.6, 0.3),
  rumble: [
    { ...noise(70, 130, 3.5, 2.4), swell: 0.45 },
    { ...tone('sine', 44, 58, 3.5, 0.6), swell: 0.4 },
  ],
  cavern: [{ ...noise(300, 80, 1.6, 0.8), swell: 0.15 }, ...tune([-5, 2, 7], 0.25, 1.6, 0.14)],
  lantern: tune([0, 7, 12, 16, 19, 24], 0.13, 1.6, 0.2),
  victory: tune([0, 4, 7, 12, 7, 12, 16, 19, 24, 28], 0.17, 1.8, 0.2),
  ping: tune([24, 31], 0.09, 0.3, 0.16),
  chat: tune([19], 0, 0.1, 0.1),
  jump: [{ ...tone('sine', 260, 1040, 0.4, 0.2), swell: 0.4 }],
} satisfies Record<string, Voice[]>;
