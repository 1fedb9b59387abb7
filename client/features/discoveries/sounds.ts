import type { Pocket } from '../../../shared/features/discoveries/content.ts';
import { bell, noise, type Sound, tone, tune } from '../../engine/audio/voice.ts';

/** The sound of opening a find or a pocket, by its outcome. */
export const FIND_SOUNDS: Record<Pocket['effect'], Sound> = {
  loot: [
    noise(2200, 900, 0.07, 0.5),
    ...[12, 16, 19, 24, 28].flatMap((note, index) => bell(note, 0.9, 0.14, index * 0.07)),
  ],
  spring: [
    noise(1200, 2600, 1.1, 0.2, { flutter: 9, swell: 0.3 }),
    ...[620, 840, 700, 1050].map((hertz, drop) => tone('sine', hertz, hertz * 1.9, 0.1, 0.16, { delay: drop * 0.13 })),
    ...tune([4, 12], 0.25, 1.2, 0.1),
  ],
  gas: [tone('sine', 300, 90, 0.08, 0.3), noise(5200, 1800, 1.4, 0.45, { swell: 0.08 })],
  ambush: [noise(2200, 4200, 0.8, 0.4, { flutter: 30, swell: 0.3 }), ...tune([-1, 0, 5], 0.04, 0.8, 0.16)],
};
