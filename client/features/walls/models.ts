import type { Model, Part } from '../../engine/models/model.ts';
import { around } from '../../engine/models/model-kit.ts';
import { lump, own, plain } from '../../engine/models/sculpting.ts';

/** Bluish, so that masonry of any colour stands apart from firelight. */
const TONES = [0xe0ecff, 0xa8bcf0, 0xc4d4ff];
const MORTAR = plain(0x1c1a22);
const JOINTS = [
  [-16, -5, 6, 16],
  [-16, -10, 1, 11, 16],
];

/** A row of blocks along x. Its joints fall between those of the rows below and beside it. */
const course = (row: number, z: number, depth: number): Part[] =>
  JOINTS[(row + Number(z < 0)) % 2].slice(1).map((end, index) => {
    const start = JOINTS[(row + Number(z < 0)) % 2][index];
    const tone = own(TONES[(row + index + Number(z < 0)) % 3]);
    return {
      ...lump('box', tone, [(start + end) / 2, 4.5 + row * 9.5, z], [end - start - 1.4, 7.6, depth]),
      outlined: false,
    };
  });

const masonry = (rows: number): Model => [
  lump('box', MORTAR, [0, rows * 4.5, 0], [30, rows * 9, 14.5]),
  ...Array.from({ length: rows - 1 }, (_, row) => course(row, 0, 16)).flat(),
  ...[-4.4, 4.4].flatMap((z) => course(rows - 1, z, 7.4)),
];

/** A wall runs along x. One that has lost half its strength has lost its top. */
export const WALL = masonry(3);
export const BROKEN_WALL = masonry(2);

export const ROOTS: Model = around(5, (x, z) => ({
  solid: 'spike',
  colour: 0x7fe08a,
  glows: true,
  at: [x * 13, 11, z * 11],
  size: [4.5, 25, 4.5],
  turn: [-z * 0.25, 0, x * 0.25],
}));
