import type { Model } from '../../engine/models/model.ts';
import { around, DARK_WOOD, QUARTER, STONE, WHITE } from '../../engine/models/model-kit.ts';

export const SPRING: Model = [
  ...around(7, (x, z) => ({ solid: 'ball', colour: STONE, at: [x * 13, 1, z * 13], size: 7 })),
  { solid: 'drum', colour: 0x56c8f0, glows: true, at: [0, 1, 0], size: [24, 2, 24] },
];

/** A split boulder, full of crystals. */
export const GEODE: Model = [
  ...around(6, (x, z) => ({ solid: 'ball', colour: 0x7c7484, at: [x * 11, 3, z * 11], size: [11, 11, 11] })),
  ...around(4, (x, z, index) => ({
    solid: 'gem',
    colour: index % 2 ? WHITE : 0xb8b8d8,
    tinted: true,
    glows: true,
    at: [x * 4, 10, z * 4],
    size: [8, 16 + index * 3, 8],
    turn: [z * 0.4, 0, -x * 0.4],
  })),
];

/** Eggs that twitch in a ring of thorns. */
export const NEST: Model = [
  ...around(7, (x, z) => ({
    solid: 'spike',
    colour: DARK_WOOD,
    at: [x * 13, 4, z * 13],
    size: [6, 16, 6],
    turn: [z, 0, -x],
  })),
  ...around(3, (x, z) => ({
    solid: 'ball',
    colour: WHITE,
    tinted: true,
    glows: true,
    at: [x * 5.5, 7, z * 5.5],
    size: [9, 13, 9],
    hinge: { x: 0, y: 0, stride: 0.06 },
  })),
];

/** A small tent, with a lamp that still burns. */
export const LOST_CAMP: Model = [
  { solid: 'spike', colour: WHITE, tinted: true, at: [-3, 11, 0], size: [32, 24, 32], turn: [0, QUARTER / 2, 0] },
  { solid: 'spike', colour: 0xffc870, glows: true, at: [5, 6, 0], size: [8, 13, 11] },
  { solid: 'box', colour: DARK_WOOD, at: [8, 12, -13], size: [2, 26, 2] },
  { solid: 'gem', colour: 0xffe9a0, glows: true, at: [8, 26, -13], size: 8 },
];
