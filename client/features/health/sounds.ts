import { noise, type Sound, tone, tune } from '../../engine/audio/voice.ts';

export const HEALTH_SOUNDS = {
  hurt: [tone('sawtooth', 200, 70, 0.22, 0.3), noise(500, 200, 0.15, 0.7)],
  /** Three bites, which last as long as a meal. */
  eating: [0, 0.3, 0.6].map((delay) => noise(1700 - 900 * delay, 500, 0.16, 0.6, { delay, flutter: 45, swell: 0.15 })),
  fed: [tone('sine', 260, 140, 0.1, 0.25), ...tune([7, 12], 0.1, 0.45, 0.14)],
} satisfies Record<string, Sound>;
