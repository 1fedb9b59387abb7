import type { Model } from '../../engine/models/model.ts';
import { QUARTER, WHITE } from '../../engine/models/model-kit.ts';

export const GRAVESTONE: Model = [
  { solid: 'ball', colour: 0x5d4630, at: [6, 0, 0], size: [20, 7, 16] },
  { solid: 'box', colour: 0xc4c6cf, at: [-3, 9, 0], size: [5, 18, 17] },
  { solid: 'drum', colour: 0xc4c6cf, at: [-3, 18, 0], size: [12, 5, 17], turn: [0, 0, QUARTER] },
  { solid: 'box', colour: WHITE, tinted: true, glows: true, at: [0, 13, 0], size: [1, 12, 2.6] },
  { solid: 'box', colour: WHITE, tinted: true, glows: true, at: [0, 15, 0], size: [1, 2.6, 9] },
];
