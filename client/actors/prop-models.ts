import { type Part, pair } from './model.ts';

const WHITE = 0xffffff;
const [WOOD, DARK_WOOD, STONE, IRON, BRASS, FLAME, CANVAS] = [
  0x9a6a3a, 0x5e3f26, 0x9a9a96, 0x45454f, 0xd9a441, 0xffb347, 0xe8d6ae,
];
const QUARTER = Math.PI / 2;
const SWAY = { x: 0, y: 0, stride: 0.035 };

const around = (count: number, make: (x: number, z: number, index: number) => Part): Part[] =>
  Array.from({ length: count }, (_, index) =>
    make(Math.cos((index * 2 * Math.PI) / count), Math.sin((index * 2 * Math.PI) / count), index),
  );
const flame = (y: number, size: number): Part[] => [
  {
    solid: 'gem',
    colour: 0xff7a2a,
    glows: true,
    at: [0, y + size * 0.5, 0],
    size: [size, size * 1.7, size],
    hinge: { x: 0, y, stride: 0.2 },
  },
  {
    solid: 'gem',
    colour: 0xffe9a0,
    glows: true,
    at: [0, y + size * 0.45, size * 0.3],
    size: [size * 0.6, size, size * 0.6],
    hinge: { x: 0, y, stride: -0.25 },
  },
];

/** All that stands still. `stride` sways and flickers them. */
export const PROPS = {
  pine: [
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
  ],
  oak: [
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
  ],
  stump: [{ solid: 'taper', colour: WOOD, at: [0, 2, 0], size: [11, 5, 11] }],
  boulder: [
    { solid: 'ball', colour: WHITE, tinted: true, at: [0, 9, 0], size: [29, 24, 26], turn: [0.3, 0, 0.2] },
    { solid: 'ball', colour: 0xd0d0d0, tinted: true, at: [10, 4, 9], size: 13 },
  ],
  tuft: around(3, (x, z) => ({
    solid: 'spike',
    colour: 0x8cc458,
    at: [x * 2, 3, z * 2],
    size: [2.4, 9, 2.4],
    turn: [z * 0.4, 0, -x * 0.4],
    hinge: { x: 0, y: 0, stride: 0.15 },
  })),
  flower: around(3, (x, z, index) => ({
    solid: 'gem',
    colour: WHITE,
    tinted: true,
    at: [x * 5, 2 + index, z * 5],
    size: 4.4,
  })),
  toadstools: around(2, (x, z, index) => ({
    solid: 'cone',
    colour: WHITE,
    tinted: true,
    glows: true,
    at: [x * 3, 3 + index * 2, z * 3 + index * 2],
    size: [5 + index * 2, 3.5, 5 + index * 2],
  })),
  pebbles: around(2, (x, z, index) => ({
    solid: 'gem',
    colour: WHITE,
    tinted: true,
    at: [x * 4, 0, z * 4 + index * 3],
    size: 5 + index * 3,
    turn: [0.5, index, 0.4],
  })),
  chest: [
    { solid: 'box', colour: WOOD, at: [0, 4, 0], size: [14, 9, 20] },
    { solid: 'drum', colour: 0xb07a42, at: [0, 9, 0], size: [14, 20, 10], turn: [QUARTER, 0, 0] },
    ...pair({ solid: 'box', colour: BRASS, glows: true, at: [0, 7.5, 6], size: [14.6, 13.5, 1.8] }),
  ],
  fire: [
    ...around(8, (x, z) => ({ solid: 'ball', colour: STONE, at: [x * 15, 2, z * 15], size: 8 })),
    ...around(3, (_x, _z, index) => ({
      solid: 'box',
      colour: DARK_WOOD,
      at: [0, 3, 0],
      size: [20, 4, 4],
      turn: [0, index * 1.05, 0],
    })),
    ...flame(4, 14),
  ],
  tent: [
    ...pair({ solid: 'box', colour: WHITE, tinted: true, at: [0, 15, 12], size: [48, 40, 1.6], turn: [-0.66, 0, 0] }),
    { solid: 'spike', colour: 0x2a1d18, at: [18, 14, 0], size: [3, 28, 44] },
    { solid: 'box', colour: DARK_WOOD, at: [0, 31, 0], size: [56, 2.4, 2.4] },
    { solid: 'box', colour: DARK_WOOD, at: [25, 19, 0], size: [2.2, 40, 2.2] },
    {
      solid: 'spike',
      colour: 0xe2574c,
      at: [25, 37, 6],
      size: [1, 11, 7],
      turn: [QUARTER, 0, 0],
      hinge: { x: 25, y: 30, stride: 0.1 },
    },
  ],
  stash: [
    { solid: 'box', colour: WOOD, at: [0, 8, 0], size: 17 },
    { solid: 'box', colour: 0xb98650, at: [-2, 22, 1], size: 12, turn: [0, 0.5, 0] },
    { solid: 'drum', colour: DARK_WOOD, at: [2, 8, 18], size: [14, 17, 14] },
    { solid: 'ball', colour: CANVAS, at: [8, 5, -15], size: 13 },
  ],
  anvil: [
    { solid: 'drum', colour: DARK_WOOD, at: [0, 4, 0], size: [17, 9, 17] },
    { solid: 'taper', colour: IRON, at: [0, 11, 0], size: [10, 6, 8] },
    { solid: 'box', colour: 0x70727f, at: [0, 16, 0], size: [17, 5, 9] },
    { solid: 'spike', colour: 0x70727f, at: [12.5, 16, 0], size: [5, 9, 7], turn: [0, 0, -QUARTER] },
  ],
  bench: [{ solid: 'drum', colour: WOOD, at: [0, 4, 0], size: [9, 32, 9], turn: [QUARTER, 0, 0] }],
  astrolabe: [
    { solid: 'drum', colour: STONE, at: [0, 2, 0], size: [30, 5, 30] },
    { solid: 'taper', colour: 0xb8b4a8, at: [0, 10, 0], size: [12, 14, 12] },
    { solid: 'ring', colour: BRASS, at: [0, 32, 0], size: 34, turn: [0, 0.5, 0], hinge: { x: 0, y: 32, act: 1 } },
    { solid: 'ring', colour: 0xf3cf78, at: [0, 32, 0], size: 26, turn: [1.1, 0, 0], hinge: { x: 0, y: 32, act: -1.6 } },
    { solid: 'ball', colour: 0x9ff4ff, glows: true, at: [0, 32, 0], size: 9 },
  ],
  lantern: [
    { solid: 'drum', colour: 0x6f6c74, at: [0, 2, 0], size: [30, 5, 30] },
    { solid: 'taper', colour: 0x86838a, at: [0, 11, 0], size: [14, 15, 14] },
    { solid: 'drum', colour: BRASS, at: [0, 20, 0], size: [21, 3, 21] },
    ...around(4, (x, z) => ({
      solid: 'box',
      colour: IRON,
      at: [(x + z) * 6.4, 32, (z - x) * 6.4],
      size: [1.8, 22, 1.8],
    })),
    { solid: 'orb', colour: WHITE, tinted: true, glows: true, at: [0, 30, 0], size: [14, 19, 14] },
    { solid: 'cone', colour: BRASS, at: [0, 47, 0], size: [20, 9, 20] },
    { solid: 'ring', colour: BRASS, at: [0, 55, 0], size: 9 },
  ],
  torch: [{ solid: 'box', colour: WOOD, at: [0, 9, 0], size: [2.8, 18, 2.8] }, ...flame(17, 7)],
  wall: [
    { solid: 'drum', colour: 0xc4c4c4, tinted: true, at: [0, 6, 0], size: [34, 13, 34] },
    ...around(6, (x, z, index) => ({
      solid: 'box',
      colour: WHITE,
      tinted: true,
      at: [x * 10.5, 15, z * 10.5],
      size: [7, 7, 9],
      turn: [0, (-index * Math.PI) / 3, 0],
    })),
  ],
  roots: around(5, (x, z) => ({
    solid: 'spike',
    colour: 0x7fe08a,
    glows: true,
    at: [x * 15, 11, z * 15],
    size: [4.5, 25, 4.5],
    turn: [-z * 0.25, 0, x * 0.25],
  })),
  excavator: [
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
  ],
  grave: [
    { solid: 'ball', colour: 0x5d4630, at: [6, 0, 0], size: [20, 7, 16] },
    { solid: 'box', colour: 0xc4c6cf, at: [-3, 9, 0], size: [5, 18, 17] },
    { solid: 'drum', colour: 0xc4c6cf, at: [-3, 18, 0], size: [12, 5, 17], turn: [0, 0, QUARTER] },
    { solid: 'box', colour: WHITE, tinted: true, glows: true, at: [0, 13, 0], size: [1, 12, 2.6] },
    { solid: 'box', colour: WHITE, tinted: true, glows: true, at: [0, 15, 0], size: [1, 2.6, 9] },
  ],
  spring: [
    ...around(7, (x, z) => ({ solid: 'ball', colour: STONE, at: [x * 13, 1, z * 13], size: 7 })),
    { solid: 'drum', colour: 0x56c8f0, glows: true, at: [0, 1, 0], size: [24, 2, 24] },
  ],
  chip: [{ solid: 'gem', colour: WHITE, tinted: true, at: [0, 0, 0], size: [1, 0.8, 1.2], turn: [0.5, 0, 0.4] }],
  spark: [{ solid: 'gem', colour: WHITE, tinted: true, glows: true, at: [0, 0, 0], size: 1 }],
} satisfies Record<string, Part[]>;
