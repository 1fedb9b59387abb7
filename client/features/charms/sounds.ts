import { bell, noise, type Sound, tone, tune } from '../../engine/audio/voice.ts';

const SHIMMER = noise(4000, 8000, 0.9, 0.12, { resonance: 5, flutter: 14, swell: 0.4 });

export const CHARM_SOUNDS = {
  /** A note for each of the three charms on offer. */
  offered: [SHIMMER, ...[14, 19, 21].flatMap((semitones, index) => bell(semitones, 1.2, 0.14, index * 0.2))],
  drafted: [SHIMMER, ...tune([0, 7, 16], 0.03, 1.1, 0.13), ...bell(24, 1.5, 0.16, 0.12)],
  swapped: [noise(2400, 1400, 0.05, 0.4), ...bell(19, 0.5, 0.14, 0.04)],
  strengthened: [
    noise(3600, 2000, 0.05, 0.6),
    tone('sine', 140, 60, 0.3, 0.4),
    SHIMMER,
    ...tune([12, 19, 24, 31], 0.08, 1.3, 0.13),
  ],
} satisfies Record<string, Sound>;
