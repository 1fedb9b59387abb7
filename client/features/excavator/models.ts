import { type Model, pair } from '../../engine/models/model.ts';
import { DARK_WOOD, IRON, QUARTER, WHITE } from '../../engine/models/model-kit.ts';

const FLAME = 0xffb347;

export const EXCAVATOR: Model = [
  ...pair({ solid: 'box', colour: IRON, at: [-2, 3.5, 9], size: [24, 7, 6] }),
  { solid: 'box', colour: WHITE, tinted: true, at: [-2, 12, 0], size: [19, 12, 16] },
  { solid: 'box', colour: DARK_WOOD, at: [-7, 20, 0], size: [10, 5, 12] },
  { solid: 'drum', colour: IRON, at: [3, 22, -4], size: [4.5, 11, 4.5] },
  {
    solid: 'cone',
    colour: 0xcfd4dd,
    at: [16, 11, 0],
    size: [16, 19, 16],
    turn: [0, 0, -QUARTER],
    hinge: { x: 0, y: 11, stride: 0.08 },
  },
  { solid: 'ball', colour: FLAME, glows: true, at: [5, 19, 4], size: 4 },
];
