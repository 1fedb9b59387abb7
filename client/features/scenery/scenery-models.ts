import { type Model, type Part, pair } from '../../engine/models/model.ts';
import { around, BRASS, DARK_WOOD, QUARTER, WHITE, WOOD, withoutOutline } from '../../engine/models/model-kit.ts';

const SWAY = { x: 0, y: 0, stride: 0.035 };

export const PINE: Model = withoutOutline([
  { solid: 'drum', colour: DARK_WOOD, at: [0, 6, 0], size: [7, 14, 7] },
  ...[0, 1, 2].map(
    (tier): Part => ({
      solid: 'cone',
      colour: [0xb0b0b0, 0xd4d4d4, WHITE][tier],
      tinted: true,
      at: [0, 22 + tier * 11, 0],
      size: [36 - tier * 9, 22, 36 - tier * 9],
      turn: [0, tier * 0.5, 0],
      hinge: SWAY,
    }),
  ),
]);

export const OAK: Model = withoutOutline([
  { solid: 'taper', colour: DARK_WOOD, at: [0, 9, 0], size: [9, 20, 9] },
  { solid: 'ball', colour: WHITE, tinted: true, at: [0, 33, 0], size: [32, 27, 32], hinge: SWAY },
  ...around(2, (x, z) => ({
    solid: 'ball',
    colour: 0xd8e0c0,
    tinted: true,
    at: [x * 11, 25, z * 11 + 4],
    size: 19,
    hinge: SWAY,
  })),
]);

export const STUMP: Model = [{ solid: 'taper', colour: WOOD, at: [0, 2, 0], size: [11, 5, 11] }];

export const BOULDER: Model = [
  { solid: 'ball', colour: WHITE, tinted: true, at: [0, 9, 0], size: [29, 24, 26], turn: [0.3, 0, 0.2] },
  { solid: 'ball', colour: 0xd0d0d0, tinted: true, at: [10, 4, 9], size: 13 },
];

export const TUFT: Model = withoutOutline(
  around(3, (x, z) => ({
    solid: 'spike',
    colour: 0x8cc458,
    at: [x * 2, 3, z * 2],
    size: [2.4, 9, 2.4],
    turn: [z * 0.4, 0, -x * 0.4],
    hinge: { x: 0, y: 0, stride: 0.15 },
  })),
);

export const FLOWER: Model = withoutOutline(
  around(3, (x, z, index) => ({
    solid: 'gem',
    colour: WHITE,
    tinted: true,
    at: [x * 5, 2 + index, z * 5],
    size: 4.4,
  })),
);

export const PEBBLES: Model = withoutOutline(
  around(2, (x, z, index) => ({
    solid: 'gem',
    colour: WHITE,
    tinted: true,
    at: [x * 4, 0, z * 4 + index * 3],
    size: 5 + index * 3,
    turn: [0.5, index, 0.4],
  })),
);

export const CHEST: Model = [
  { solid: 'box', colour: WOOD, at: [0, 4, 0], size: [14, 9, 20] },
  { solid: 'drum', colour: 0xb07a42, at: [0, 9, 0], size: [14, 20, 10], turn: [QUARTER, 0, 0] },
  ...pair({ solid: 'box', colour: BRASS, glows: true, at: [0, 7.5, 6], size: [14.6, 13.5, 1.8] }),
];
