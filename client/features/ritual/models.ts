import type { Model } from '../../engine/models/model.ts';
import { BRASS, STONE } from '../../engine/models/model-kit.ts';

export const ASTROLABE: Model = [
  { solid: 'drum', colour: STONE, at: [0, 2, 0], size: [30, 5, 30] },
  { solid: 'taper', colour: 0xb8b4a8, at: [0, 10, 0], size: [12, 14, 12] },
  { solid: 'ring', colour: BRASS, at: [0, 32, 0], size: 34, turn: [0, 0.5, 0], hinge: { x: 0, y: 32, act: 1 } },
  { solid: 'ring', colour: 0xf3cf78, at: [0, 32, 0], size: 26, turn: [1.1, 0, 0], hinge: { x: 0, y: 32, act: -1.6 } },
  { solid: 'ball', colour: 0x9ff4ff, glows: true, at: [0, 32, 0], size: 9 },
];
