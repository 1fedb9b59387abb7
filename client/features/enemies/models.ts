import { type Model, type Part, pair } from '../../actors/model.ts';
import { DARK, QUARTER, SHADE, WHITE } from '../../actors/model-kit.ts';

const [BONE, EYE] = [0xf0e4c8, 0xffe45c];

const legs = (xs: number[], y: number, z: number, size: Part['size'], splay: number): Part[] =>
  xs.flatMap((x, index) =>
    pair({
      solid: 'box',
      colour: DARK,
      tinted: true,
      at: [x, y / 2, z],
      size,
      turn: [-splay, 0, 0],
      hinge: { x, y, stride: index % 2 ? 0.6 : -0.6 },
    }),
  );
const eyes = (at: Part['at'], size: number, hinge?: Part['hinge']): Part[] =>
  pair({ solid: 'gem', colour: EYE, glows: true, at, size, hinge });

export const BEETLE: Model = [
  ...legs([-5, 0, 5], 8, 9, [2, 11, 2], 0.8),
  { solid: 'ball', colour: WHITE, tinted: true, at: [-4, 10, 0], size: [18, 13, 16] },
  { solid: 'spike', colour: SHADE, tinted: true, at: [-7, 18, 0], size: [5, 8, 5], turn: [0, 0, 0.5] },
  { solid: 'ball', colour: SHADE, tinted: true, at: [7, 9, 0], size: 11, hinge: { x: 0, y: 8, act: 0.7 } },
  ...pair({
    solid: 'spike',
    colour: BONE,
    at: [14, 7, 3],
    size: [2.6, 7, 2.6],
    turn: [0, 0.4, -QUARTER],
    hinge: { x: 0, y: 8, act: 0.7 },
  }),
  ...eyes([10.5, 13, 3], 4.4, { x: 0, y: 8, act: 0.7 }),
];

export const RAM: Model = [
  ...legs([-7, 5], 9, 5.5, [4.4, 9, 4], 0),
  { solid: 'ball', colour: WHITE, tinted: true, at: [-2, 14, 0], size: [25, 15, 16] },
  { solid: 'ball', colour: DARK, tinted: true, at: [3, 19, 0], size: [14, 11, 14] },
  { solid: 'box', colour: SHADE, tinted: true, at: [12, 13, 0], size: [10, 9, 9], hinge: { x: 6, y: 15, act: -0.6 } },
  ...pair({
    solid: 'cone',
    colour: BONE,
    at: [17, 19, 7],
    size: [5.5, 16, 5.5],
    turn: [0.5, 0, -1],
    hinge: { x: 6, y: 15, act: -0.6 },
  }),
  ...eyes([16, 16.5, 3], 3.6, { x: 6, y: 15, act: -0.6 }),
];

export const TOADSTOOL: Model = [
  ...legs([-3, 3], 6, 6, [3, 7, 3], 0.4),
  { solid: 'taper', colour: 0xd9d2b0, at: [0, 12, 0], size: [13, 15, 13] },
  {
    solid: 'orb',
    colour: WHITE,
    tinted: true,
    at: [-2, 23, 0],
    size: [25, 12, 25],
    hinge: { x: 0, y: 14, act: 0.55 },
  },
  ...[
    [-7, 27, 4],
    [2, 28, -5],
    [3, 27.5, 6],
    [-6, 27, -6],
  ].map(
    (at): Part => ({
      solid: 'ball',
      colour: WHITE,
      tinted: true,
      glows: true,
      at: at as Part['at'],
      size: 4.5,
      hinge: { x: 0, y: 14, act: 0.55 },
    }),
  ),
  {
    solid: 'taper',
    colour: DARK,
    tinted: true,
    at: [10, 11, 0],
    size: [7, 10, 7],
    turn: [0, 0, QUARTER],
    hinge: { x: 0, y: 11, act: 0.4 },
  },
  ...eyes([6.5, 15, 4], 3.6),
];

export const GRUB: Model = [
  ...legs([-7, 2], 6, 8, [5, 7, 5], 0.2),
  ...[-9, -3, 3].map(
    (x): Part => ({
      solid: 'drum',
      colour: x === -3 ? SHADE : WHITE,
      tinted: true,
      at: [x, 11, 0],
      size: [18 + x / 2, 7, 20 + x / 2],
      turn: [0, 0, QUARTER],
    }),
  ),
  { solid: 'box', colour: DARK, tinted: true, at: [11, 6, 0], size: [11, 4, 13] },
  { solid: 'box', colour: SHADE, tinted: true, at: [11, 13, 0], size: [12, 7, 14], hinge: { x: 5, y: 10, act: 0.9 } },
  ...pair({ solid: 'box', colour: BONE, at: [17.5, 9, 2.6], size: [2, 8, 4.2], hinge: { x: 5, y: 10, act: 0.9 } }),
  ...eyes([13, 17.5, 5], 3.4, { x: 5, y: 10, act: 0.9 }),
];

export const GOLEM: Model = [
  ...pair({
    solid: 'taper',
    colour: 0x35283f,
    at: [0, 4.5, 5],
    size: [7, 9, 7],
    hinge: { x: 0, y: 9, stride: 0.45 },
  }),
  { solid: 'ball', colour: 0x4a3860, at: [0, 16, 0], size: [15, 17, 20] },
  { solid: 'gem', colour: WHITE, tinted: true, glows: true, at: [7, 16, 0], size: [6, 9, 7] },
  { solid: 'ball', colour: 0x35283f, at: [3, 26, 0], size: 9 },
  ...eyes([7, 27, 2], 2.6),
  ...[-1, 0, 1].map(
    (side): Part => ({
      solid: 'spike',
      colour: WHITE,
      tinted: true,
      glows: true,
      at: [1, 32, side * 3.4],
      size: [2.6, 8, 2.6],
      turn: [side * 0.5, 0, 0],
    }),
  ),
  ...pair({ solid: 'gem', colour: SHADE, tinted: true, at: [-1, 24, 10], size: [8, 12, 8], turn: [0.5, 0, 0] }),
  ...pair({
    solid: 'ball',
    colour: 0x5d4878,
    at: [3, 9, 13],
    size: [9, 13, 8],
    hinge: { x: 0, y: 21, stride: 0.3, act: 2.4 },
  }),
];
