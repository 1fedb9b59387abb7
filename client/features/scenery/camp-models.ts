import { type Model, pair } from '../../engine/models/model.ts';
import { around, DARK_WOOD, flame, IRON, QUARTER, STONE, WHITE, WOOD } from '../../engine/models/model-kit.ts';

const CANVAS = 0xe8d6ae;

export const CAMPFIRE: Model = [
  ...around(8, (x, z) => ({ solid: 'ball', colour: STONE, at: [x * 15, 2, z * 15], size: 8 })),
  ...around(3, (_x, _z, index) => ({
    solid: 'box',
    colour: DARK_WOOD,
    at: [0, 3, 0],
    size: [20, 4, 4],
    turn: [0, index * 1.05, 0],
  })),
  ...flame(4, 14),
];

export const TENT: Model = [
  ...pair({ solid: 'box', colour: WHITE, tinted: true, at: [0, 15, 12], size: [48, 40, 1.6], turn: [-0.66, 0, 0] }),
  { solid: 'spike', colour: 0x2a1d18, at: [18, 14, 0], size: [3, 28, 44] },
  { solid: 'box', colour: DARK_WOOD, at: [0, 31, 0], size: [56, 2.4, 2.4] },
  { solid: 'box', colour: DARK_WOOD, at: [25, 19, 0], size: [2.2, 40, 2.2] },
  {
    solid: 'spike',
    colour: 0xffc15a,
    at: [25, 37, 6],
    size: [1, 11, 7],
    turn: [QUARTER, 0, 0],
    hinge: { x: 25, y: 30, stride: 0.1 },
  },
];

export const STASH: Model = [
  { solid: 'box', colour: WOOD, at: [0, 8, 0], size: 17 },
  { solid: 'box', colour: 0xb98650, at: [-2, 22, 1], size: 12, turn: [0, 0.5, 0] },
  { solid: 'drum', colour: DARK_WOOD, at: [2, 8, 18], size: [14, 17, 14] },
  { solid: 'ball', colour: CANVAS, at: [8, 5, -15], size: 13 },
];

export const ANVIL: Model = [
  { solid: 'drum', colour: DARK_WOOD, at: [0, 4, 0], size: [17, 9, 17] },
  { solid: 'taper', colour: IRON, at: [0, 11, 0], size: [10, 6, 8] },
  { solid: 'box', colour: 0x70727f, at: [0, 16, 0], size: [17, 5, 9] },
  { solid: 'spike', colour: 0x70727f, at: [12.5, 16, 0], size: [5, 9, 7], turn: [0, 0, -QUARTER] },
];

export const BENCH: Model = [{ solid: 'drum', colour: WOOD, at: [0, 4, 0], size: [9, 32, 9], turn: [QUARTER, 0, 0] }];

export const CAMP_TORCH: Model = [
  { solid: 'box', colour: WOOD, at: [0, 11.5, 0], size: [3.6, 23, 3.6] },
  ...flame(22, 9),
];
