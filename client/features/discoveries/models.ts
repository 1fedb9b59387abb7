import type { Model } from '../../actors/model.ts';
import { around, STONE } from '../../actors/model-kit.ts';

export const SPRING: Model = [
  ...around(7, (x, z) => ({ solid: 'ball', colour: STONE, at: [x * 13, 1, z * 13], size: 7 })),
  { solid: 'drum', colour: 0x56c8f0, glows: true, at: [0, 1, 0], size: [24, 2, 24] },
];
