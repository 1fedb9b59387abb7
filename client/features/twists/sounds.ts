import { noise, type Sound, tone } from '../../engine/audio/voice.ts';

export const TWIST_SOUNDS = {
  gasFuse: [
    noise(3200, 7000, 0.9, 0.35, { flutter: 34, swell: 0.8 }),
    noise(1500, 2900, 0.9, 0.5, { resonance: 16, swell: 0.8 }),
  ],
  gasBurst: [noise(3000, 900, 0.1, 0.7), noise(900, 80, 0.9, 1.7), tone('sine', 130, 36, 0.6, 0.55)],
  rockGrowing: [
    noise(130, 520, 0.7, 1.1, { flutter: 16, swell: 0.7 }),
    tone('sine', 1900, 2500, 0.5, 0.03, { flutter: 22, swell: 0.7, delay: 0.15 }),
    tone('triangle', 150, 70, 0.16, 0.3, { delay: 0.55 }),
  ],
  /** A blow that runs along the grain. */
  split: [noise(4800, 1300, 0.22, 0.6, { flutter: 40, resonance: 2 })],
} satisfies Record<string, Sound>;
