import { bell, noise, note, type Sound, tone, tune } from '../../engine/audio/voice.ts';

const CATCH = noise(280, 1300, 0.32, 0.6, { swell: 0.3 });
const crackle = (delay: number): Sound => [noise(3600, 2600, 0.025, 0.35, { delay, resonance: 3 })];

export const WICK_SOUNDS = {
  /** This plays every few steps, so it is quiet. */
  torchSet: [tone('triangle', 220, 150, 0.07, 0.2), { ...CATCH, gain: 0.35 }, ...crackle(0.17), ...crackle(0.26)],
  snuffed: [
    noise(2600, 300, 0.4, 0.7),
    tone('sine', 330, 110, 0.5, 0.25),
    noise(6000, 4500, 0.9, 0.1, { delay: 0.1, swell: 0.15 }),
  ],
  relit: [CATCH, ...crackle(0.2), ...bell(7, 0.6, 0.14, 0.08), ...bell(12, 0.9, 0.16, 0.18)],
  /** The wick can go no further. */
  spent: [noise(900, 250, 0.7, 0.7, { flutter: 11, swell: 0.1 }), ...tune([7, 4, -3], 0.16, 0.5, 0.15)],
  lampShrinking: [
    noise(700, 140, 1.6, 0.7, { flutter: 7, swell: 0.15 }),
    note(-3, 1.2, 0.14, { swell: 0.1 }),
    note(-8, 1.8, 0.16, { delay: 0.35, swell: 0.1 }),
  ],
  oreStashed: [...bell(21, 0.25, 0.07), ...bell(28, 0.4, 0.06, 0.07)],
} satisfies Record<string, Sound>;
