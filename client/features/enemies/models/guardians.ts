import { type Model, pair } from '../../../engine/models/model.ts';
import { around, DARK, SHADE } from '../../../engine/models/model-kit.ts';
import { glowing, hinged, limb, lump, own, plain } from '../../../engine/models/sculpting.ts';
import { BONE, eyes, SHINE, SOOT, wings } from './anatomy.ts';

const STEEL = plain(0xc8ccd8);

/** The Borer stands upright in its hole, and spins. */
export const DRILL: Model = [
  lump('drum', SHINE, [0, 1, 0], [17, 3, 17]),
  ...around(6, (x, z) => limb('spike', SOOT, [x * 6, 3, z * 6], [x * 14, 8, z * 14], 4)),
  ...hinged(
    { x: 0, y: 0, stride: 0.08, act: 0.35 },
    lump('drum', own(DARK), [0, 6, 0], [13, 7, 13]),
    lump('drum', SHINE, [0, 10, 0], [11, 2, 11]),
    lump('cone', STEEL, [0, 19, 0], [14, 17, 14]),
    ...around(5, (x, z, turn) =>
      limb('spike', SHINE, [0, 12 + turn * 2.4, 0], [x * (11 - turn * 1.4), 14 + turn * 2.6, z * (11 - turn * 1.4)], 3),
    ),
    ...around(4, (x, z) => lump('gem', glowing(plain(0xffffff)), [x * 6.6, 7, z * 6.6], 3.2)),
  ),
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

export const GOLEM: Model = [
  ...pair({ ...lump('taper', plain(0x4a3860), [0, 4.5, 5], [7, 9, 7]), hinge: { x: 0, y: 9, stride: 0.45 } }),
  lump('ball', plain(0x7a68a0), [0, 16, 0], [15, 17, 20]),
  lump('gem', SHINE, [7, 16, 0], [6, 9, 7]),
  lump('ball', BONE, [3, 26, 0], 9),
  ...eyes([7, 27.5, 2], 3, 0xff2040),
  ...[-1, 0, 1].map((side) => limb('spike', SHINE, [1, 28, side * 2], [0, 37, side * 6], 2.8)),
  ...pair(limb('gem', own(SHADE), [-1, 19, 7], [-1, 30, 14], 8)),
  ...pair({
    ...lump('ball', plain(0x9484b8), [3, 9, 13], [9, 13, 8]),
    hinge: { x: 0, y: 21, stride: 0.3, act: 2.4 },
  }),
];
