import type { Material } from '../../../shared/content/terrain-schema.ts';
import { noise, tone } from '../../engine/audio/sounds.ts';
import type { Voice } from '../../engine/audio/synth.ts';

/** The sound of a pick's blow, by the material that it strikes. */
export const STRIKES: Record<Material['sound'], Voice[]> = {
  earth: [noise(700, 200, 0.12, 0.7), tone('sine', 130, 60, 0.1, 0.5)],
  stone: [noise(2600, 900, 0.08, 0.6), tone('triangle', 420, 190, 0.07, 0.35)],
  metal: [noise(3500, 2000, 0.04, 0.4), tone('sine', 1480, 1460, 0.25, 0.2), tone('sine', 2290, 2270, 0.16, 0.12)],
  glass: [noise(6000, 4000, 0.05, 0.3), tone('sine', 2640, 2600, 0.3, 0.14), tone('sine', 3950, 3900, 0.2, 0.08)],
  wood: [noise(1200, 600, 0.05, 0.5), tone('triangle', 260, 170, 0.11, 0.6)],
};

export const CRUMBLE = [noise(1100, 130, 0.3, 0.9), tone('sine', 110, 42, 0.2, 0.7)];
