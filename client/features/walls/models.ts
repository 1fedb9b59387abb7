import type { Model } from '../../engine/models/model.ts';
import { around, WHITE } from '../../engine/models/model-kit.ts';

export const WALL: Model = [
  { solid: 'drum', colour: 0xc4c4c4, tinted: true, at: [0, 6, 0], size: [34, 13, 34] },
  ...around(6, (x, z, index) => ({
    solid: 'box',
    colour: WHITE,
    tinted: true,
    at: [x * 10.5, 15, z * 10.5],
    size: [7, 7, 9],
    turn: [0, (-index * Math.PI) / 3, 0],
  })),
];

export const ROOTS: Model = around(5, (x, z) => ({
  solid: 'spike',
  colour: 0x7fe08a,
  glows: true,
  at: [x * 15, 11, z * 15],
  size: [4.5, 25, 4.5],
  turn: [-z * 0.25, 0, x * 0.25],
}));
