import { noise, type Sound, tone, tune } from './voice.ts';

export { noise, tone, tune };

/** The sounds that several features play. A sound of one feature is in its folder. */
export const SOUNDS = {
  ore: tune([19, 24], 0.06, 0.16, 0.14),
  find: tune([12, 16, 19, 24], 0.07, 0.35, 0.2),
  refuse: [tone('square', 160, 120, 0.14, 0.1)],
  loss: tune([0, -4, -9], 0.2, 0.6, 0.3),
  rumble: [noise(70, 130, 3.5, 2.4, { swell: 0.45 }), tone('sine', 44, 58, 3.5, 0.4, { swell: 0.4 })],
  chime: tune([0, 7, 12, 16, 19, 24], 0.13, 1.6, 0.2),
} satisfies Record<string, Sound>;
