import { type Model, type Part, pair, type Triple } from '../../../engine/models/model.ts';
import { around, BRASS, DARK, QUARTER, SHADE } from '../../../engine/models/model-kit.ts';
import { bentLimb, hinged, limb, lump, own, plain } from '../../../engine/models/sculpting.ts';
import { BONE, eyes, SHINE, SOOT, wings } from './anatomy.ts';

const STEEL = plain(0xc8ccd8);

const SHELL = plain(0x7c5c78);

/** One ring of the Borer's body: armour, hot flesh under it, and a fin on its back. */
function segment(from: Triple, to: Triple, width: number, fin: Triple): Part[] {
  const middle = from.map((start, axis) => (start + to[axis]) / 2) as Triple;
  return [
    limb('taper', SHELL, to, from, width),
    lump('ball', SHINE, to, width * 0.8),
    limb('spike', BONE, middle, middle.map((start, axis) => start + fin[axis]) as Triple, width * 0.42),
  ];
}

const crater = (x: number, z: number, radius: number): Part[] => [
  lump('drum', SHINE, [x, 0, z], [2 * radius, 1.5, 2 * radius]),
  ...around(6, (dx, dz) =>
    limb(
      'spike',
      SOOT,
      [x + dx * radius * 0.8, 0, z + dz * radius * 0.8],
      [x + dx * radius * 1.5, 5, z + dz * radius * 1.5],
      5,
    ),
  ),
];

/** The Borer rears out of its hole with a whirling drill for a snout, and a coil of it arches from the rock behind. */
export const DRILL: Model = [
  ...crater(0, 0, 9),
  ...hinged(
    { x: 0, y: 0, stride: 0.07, act: 0.4 },
    ...segment([0, -2, 0], [-4, 10, 0], 14, [-13, -2, 0]),
    ...segment([-4, 10, 0], [-5, 21, 0], 15, [-14, 2, 0]),
    ...segment([-5, 21, 0], [0, 31, 0], 16, [-12, 9, 0]),
    lump('ball', SHELL, [5, 35, 0], [19, 17, 20]),
    limb('spike', BONE, [2, 40, 0], [-6, 53, 0], 7),
    ...eyes([10, 41, 5], 4.6, 0xfff3a0),
    ...eyes([7, 39.5, 9], 3, 0xfff3a0),
    limb('drum', SHINE, [11, 34, 0], [14, 33, 0], 16),
    limb('cone', STEEL, [14, 33, 0], [35, 27, 0], 15),
    ...[0, 1, 2].map((turn) =>
      limb(
        'drum',
        own(),
        [17 + turn * 5, 32.2 - turn * 1.5, 0],
        [18.4 + turn * 5, 31.6 - turn * 1.5, 0.5],
        14.6 - turn * 3.7,
      ),
    ),
    ...bentLimb(
      BONE,
      [
        [7, 32, 8],
        [15, 30, 16],
        [29, 27, 12],
      ],
      4.4,
      0,
    ).flatMap(pair),
  ),
  ...crater(-14, 0, 5),
  ...segment([-20, 13, 0], [-14, -1, 0], 10, [7, 8, 0]),
  ...segment([-29, 13, 0], [-20, 13, 0], 9, [0, 14, 0]),
  ...segment([-35, -1, 0], [-29, 13, 0], 8, [-8, 7, 0]),
];

export const MOTH: Model = [
  lump('ball', own(SHADE), [1, 13, 0], [11, 8, 8]),
  limb('cone', own(DARK), [-2, 13, 0], [-17, 10, 0], 7),
  lump('ball', SOOT, [8, 14, 0], 6.5),
  ...eyes([9.5, 16, 2.4], 3.6, 0xff5040),
  ...pair(limb('gem', own(), [9, 16, 1], [19, 21, 7], 3.4, 0.8)),
  ...wings(
    14,
    0.38,
    lump('drum', own(), [5, 14, 14], [15, 0.8, 24], [0, 0.35, 0]),
    lump('drum', own(SHADE), [-7, 13, 10], [12, 0.8, 17], [0, -0.6, 0]),
    lump('drum', { ...SOOT, outlined: false }, [6.5, 14.6, 17], [8, 0.8, 9]),
    lump('gem', SHINE, [6.5, 15.2, 17], [5.5, 1.4, 5.5]),
    lump('gem', SHINE, [-9, 13.8, 13], [4, 1.4, 4]),
  ),
];

const ARMOUR = plain(0x5c5488);
const TRIM = plain(BRASS);

/** The Warden is a horned knight with a furnace in its chest, who swings a candle-snuffer as large as a bell. */
export const GOLEM: Model = [
  ...hinged(
    { x: 0, y: 13, stride: 0.4 },
    lump('taper', ARMOUR, [0, 7, 4.6], [6.5, 13, 6.5]),
    lump('box', SOOT, [2, 1.5, 4.6], [9, 3, 6]),
  ).flatMap(pair),
  ...hinged({ x: -4, y: 30, stride: 0.06 }, limb('taper', own(DARK), [-10, 3, 0], [-4, 30, 0], 26, 4)),
  lump('taper', SOOT, [0, 14, 0], [12, 7, 16]),
  lump('drum', TRIM, [0, 17.5, 0], [10.5, 2, 13]),
  limb('taper', ARMOUR, [-1, 31, 0], [0, 18, 0], 20, 14),
  lump('ball', SHINE, [5, 24.5, 0], [6, 10, 9]),
  ...[-2.4, 0, 2.4].map((z) => lump('box', { ...SOOT, outlined: false }, [8, 24.5, z], [1, 10, 0.9])),
  ...pair(lump('ball', ARMOUR, [-1, 31, 11], [11, 8, 10])),
  ...pair(limb('spike', TRIM, [-1, 33, 12], [-2, 41, 17], 3.6)),
  lump('taper', plain(0xb8b4d0), [0, 36.5, 0], [10, 11, 9.5]),
  lump('box', SOOT, [3.8, 37, 0], [2, 4.4, 7]),
  ...eyes([5, 37.6, 1.9], 2.6, 0xffe0f0),
  ...bentLimb(
    BONE,
    [
      [0, 39, 3],
      [0, 41, 9],
      [1, 47, 11.5],
      [2, 55, 8],
    ],
    3.2,
    0,
  ).flatMap(pair),
  limb('gem', SHINE, [0, 40, 0], [-1, 51, 0], 4),
  ...hinged(
    { x: 0, y: 30, stride: -0.3 },
    limb('box', ARMOUR, [0, 29, -12], [3, 18, -15], 4.6),
    lump('ball', TRIM, [4, 16, -15], 7),
  ),
  ...hinged(
    { x: 0, y: 30, stride: 0.1, act: 1.7 },
    limb('box', ARMOUR, [0, 29, 12], [6, 21, 16], 4.6),
    lump('ball', TRIM, [7, 20, 16], 6),
    limb('box', SOOT, [0, 12, 16], [19, 33, 19], 2),
    lump('cone', TRIM, [20, 25, 19], [15, 18, 15]),
    lump('ring', SHINE, [20, 16.5, 19], [16, 16, 22], [QUARTER, 0, 0]),
  ),
];
