import type { Model } from './model.ts';
import { WHITE, withoutOutline } from './model-kit.ts';

export const CHIP: Model = withoutOutline([
  { solid: 'gem', colour: WHITE, tinted: true, at: [0, 0, 0], size: [1, 0.8, 1.2], turn: [0.5, 0, 0.4] },
]);

export const SPARK: Model = [{ solid: 'gem', colour: WHITE, tinted: true, glows: true, at: [0, 0, 0], size: 1 }];
