// The models of the enemies that crawl. A part is a solid, a paint, a place and a size: see
// `engine/models/sculpting.ts`.

import { type Model, pair } from '../../../engine/models/model.ts';
import { around, DARK, QUARTER, SHADE } from '../../../engine/models/model-kit.ts';
import { hinged, limb, lump, own, plain } from '../../../engine/models/sculpting.ts';
import { BONE, EMBER, eyes, legs, SHINE, SOOT } from './anatomy.ts';

export const BEETLE: Model = [
  ...legs([-5, 0, 5], [8, 5], 15, 4, 'spike'),
  lump('ball', own(), [-4, 10, 0], [18, 13, 16]),
  limb('spike', own(SHADE), [-5, 14, 0], [-9, 22, 0], 5),
  ...hinged(
    { x: 0, y: 8, act: 0.7 },
    lump('ball', own(SHADE), [7, 9, 0], 11),
    ...pair(limb('spike', BONE, [10, 7, 4.5], [19, 7, 2], 3)),
    ...eyes([10, 14, 3.2], 5),
  ),
];

export const SPIDER: Model = [
  ...[-12, -4, 5, 13].flatMap((x, index) =>
    hinged(
      { x: 0, y: 14, stride: index % 2 ? 0.22 : -0.22, act: index === 3 ? 0.9 : 0 },
      limb('box', { ...own(), outlined: false }, [x / 5, 11, 3], [x, 19, 12], 2),
      limb('spike', { ...own(), outlined: false }, [x, 19, 12], [x * 1.5, 0, 19], 2.8),
    ).flatMap(pair),
  ),
  lump('ball', SOOT, [-8, 14, 0], [15, 12, 13]),
  lump('gem', SHINE, [-8, 20, 0], [10, 3, 6]),
  lump('ball', own(SHADE), [3, 12, 0], 9),
  ...eyes([6.5, 16, 2], 4, 0xffffff),
  ...eyes([4, 16.5, 4.5], 2.8, 0xffffff),
];

export const CENTIPEDE: Model = [
  ...[0, 1, 2, 3].flatMap((ring) =>
    hinged(
      { x: 10 - ring * 8, y: 4, stride: ring % 2 ? 0.4 : -0.4 },
      lump('ball', ring % 2 ? own() : SOOT, [3 - ring * 8, 5, 0], [10, 8, 11 - ring]),
      lump('gem', { ...own(), outlined: false }, [3 - ring * 8, 3, 0], [3, 2, 26 - ring * 2]),
    ),
  ),
  ...hinged(
    { x: 4, y: 4, act: 1 },
    lump('ball', own(), [12, 6, 0], [12, 9, 12]),
    ...pair(limb('spike', own(), [14, 9, 2], [25, 15, 9], 2)),
    ...eyes([14, 11, 3.4], 5.5, 0xff5040),
  ),
];

export const GRUB: Model = [
  ...legs([-7, 2], [6, 7], 9, 5),
  ...[-10, -3.5, 3].map((x, ring) =>
    lump('drum', own(ring === 1 ? DARK : undefined), [x, 11, 0], [18 + x / 2, 7, 20 + x / 2], [0, 0, QUARTER]),
  ),
  lump('box', own(DARK), [11, 6, 0], [11, 4, 13]),
  ...hinged(
    { x: 5, y: 10, act: 0.9 },
    lump('box', own(SHADE), [11, 13, 0], [12, 7, 14]),
    ...pair(limb('box', BONE, [16, 13, 2.8], [22, 6, 2.8], 4.4, 2)),
    ...eyes([12, 17.5, 5], 4),
  ),
];

export const TOAD: Model = [
  ...pair({ ...lump('ball', own(DARK), [-7, 5, 11], [13, 10, 8]), hinge: { x: -7, y: 9, stride: 0.4 } }),
  lump('ball', own(SHADE), [0, 6, 0], [26, 11, 23]),
  lump('drum', EMBER, [4, 10, 0], [21, 2, 20]),
  ...[-6, 0, 6].map((z) => limb('spike', BONE, [14 - Math.abs(z) / 2, 8, z], [16 - Math.abs(z) / 2, 17, z], 3.4)),
  ...hinged(
    { x: -9, y: 10, act: 0.8, stride: 0.05 },
    lump('ball', own(), [-2, 15, 0], [23, 9, 22]),
    ...around(3, (x, z) => lump('gem', EMBER, [-5 - x * 4, 19.5, z * 5], [5, 3, 5])),
    ...eyes([5, 20, 6.5], 4.4),
  ),
];

export const SNAIL: Model = [
  { ...lump('ball', plain(0xdde8f4), [0, 3, 0], [31, 7, 11]), hinge: { x: 0, y: 0, stride: 0.06 } },
  ...hinged(
    { x: 10, y: 3, stride: 0.2 },
    ...pair(limb('box', plain(0xdde8f4), [11, 4, 2], [16, 15, 5], 1.8)),
    ...eyes([16, 16, 5], 4.6, 0xb0ffff),
  ),
  ...hinged(
    { x: -4, y: 6, act: 0.6 },
    lump('ball', own(), [-4, 13, 0], 19),
    limb('taper', own(SHADE), [-3, 17, 0], [0, 29, 0], 13),
    lump('ball', SHINE, [0, 29, 0], 7),
    ...around(5, (x, z) => limb('spike', plain(0xffffff), [-4 + x * 6, 14, z * 6], [-4 + x * 15, 20, z * 15], 4)),
  ),
];

export const TORTOISE: Model = [
  ...legs([-8, 3], [6, 7], 10, 4.4),
  lump('ball', own(), [-3, 9, 0], [21, 14, 20]),
  limb('cone', plain(0xf2b8a0), [-11, 6, 0], [-21, 4, 0], 6),
  ...eyes([5, 18, 3], 4),
  // The tortoise lowers its shield to attack, and is vulnerable until it has recovered.
  ...hinged(
    { x: 11, y: 1, act: -1.1 },
    lump('box', plain(0xd4dae0), [13, 10, 0], [4, 19, 13]),
    ...pair(lump('box', plain(0xa4acb8), [10, 8.5, 11], [4, 16, 12], [0, -0.6, 0])),
    limb('spike', BONE, [14, 11, 0], [22, 11, 0], 5),
  ),
];

export const MOLE: Model = [
  lump('ball', own(), [-3, 9, 0], [21, 17, 17]),
  limb('cone', own(SHADE), [4, 11, 0], [17, 11, 0], 12),
  ...around(5, (y, z) => limb('spike', SHINE, [16, 11, 0], [19, 11 + y * 6, z * 6], 2.4)),
  ...eyes([7, 16.5, 3.4], 3.6),
  ...hinged(
    { x: 0, y: 9, stride: 0.5, act: 1.3 },
    lump('ball', own(DARK), [5, 5, 12], [9, 6, 10]),
    ...[9, 13, 17].map((z) => limb('spike', BONE, [7, 5, 6 + z / 2], [17, 2, z], 3)),
  ).flatMap(pair),
];

export const WORM: Model = [
  lump('drum', plain(0x4a3a34), [-4, 1, 0], [23, 4, 23]),
  lump('drum', own(SHADE), [-4, 6, 0], [15, 9, 15]),
  ...hinged(
    { x: -4, y: 6, stride: 0.15, act: 0.5 },
    limb('drum', own(), [-4, 9, 0], [-2, 18, 0], 14),
    limb('drum', own(SHADE), [-2.5, 17, 0], [2, 25, 0], 17),
    limb('drum', SOOT, [2, 25, 0], [2.3, 25.6, 0], 13),
    lump('gem', SHINE, [2.5, 26, 0], 5),
    ...around(6, (x, z) => limb('spike', BONE, [2 + x * 6, 24 - x * 3.5, z * 7], [6 + x * 9, 32 - x * 5, z * 11], 3.4)),
    ...eyes([3, 19, 8.5], 3.6, 0xff5040),
  ),
];
