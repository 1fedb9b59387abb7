import { type Model, pair } from '../../engine/models/model.ts';
import { QUARTER, SHADE, WHITE } from '../../engine/models/model-kit.ts';

const [SKIN, LEATHER] = [0xf2c29a, 0x5b3d28];
const ARM = { x: 0, y: 16, act: -1.9 };

export const DIGGER: Model = [
  ...pair({
    solid: 'box',
    colour: LEATHER,
    at: [0.5, 4, 3.4],
    size: [6, 8, 4.6],
    hinge: { x: 0, y: 8, stride: 0.8 },
  }),
  { solid: 'taper', colour: WHITE, tinted: true, at: [0, 13, 0], size: [13, 12, 15] },
  { solid: 'box', colour: 0x8a6238, at: [-7.5, 14, 0], size: [6, 10, 10] },
  { solid: 'orb', colour: SKIN, at: [1, 23, 0], size: 12.5 },
  { solid: 'ball', colour: 0xe89a78, at: [7.6, 22, 0], size: 3.6 },
  ...pair({ solid: 'box', colour: 0x20161a, at: [6.6, 24, 2.7], size: [1.4, 2.4, 1.6] }),
  { solid: 'orb', colour: 0xf5c542, at: [-0.6, 28, 0], size: [13, 8, 13.5] },
  { solid: 'drum', colour: WHITE, tinted: true, at: [-0.6, 26.4, 0], size: [15, 1.4, 15.5] },
  { solid: 'ball', colour: 0xfff6d0, glows: true, at: [6, 29.5, 0], size: 4.4 },
  {
    solid: 'box',
    colour: SHADE,
    tinted: true,
    at: [0, 13, -8.4],
    size: [4, 8, 3.6],
    hinge: { x: 0, y: 16, stride: 0.7 },
  },
  { solid: 'box', colour: SHADE, tinted: true, at: [2, 18, 8.4], size: [4, 8, 3.6], turn: [0, 0, -0.6], hinge: ARM },
  { solid: 'ball', colour: SKIN, at: [4.5, 22, 8.4], size: 5, hinge: ARM },
];

export const PICK: Model = [
  { solid: 'box', colour: 0x9a6a3a, at: [3.5, 28, 8.4], size: [2.2, 20, 2.2], turn: [0, 0, 0.15], hinge: ARM },
  {
    solid: 'spike',
    colour: WHITE,
    tinted: true,
    at: [8, 36.5, 8.4],
    size: [4.6, 13, 4.6],
    turn: [0, 0, -QUARTER - 0.15],
    hinge: ARM,
  },
  {
    solid: 'spike',
    colour: WHITE,
    tinted: true,
    at: [-2.5, 35.5, 8.4],
    size: [4.6, 10, 4.6],
    turn: [0, 0, QUARTER + 0.45],
    hinge: ARM,
  },
];
