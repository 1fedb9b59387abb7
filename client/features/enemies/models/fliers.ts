// The models of the enemies that fly. A part is a solid, a paint, a place and a size: see `engine/models/sculpting.ts`.

import { type Model, pair } from '../../../engine/models/model.ts';
import { around, DARK, SHADE } from '../../../engine/models/model-kit.ts';
import { hinged, limb, lump, own, plain } from '../../../engine/models/sculpting.ts';
import { eyes, SHINE, SOOT, wings } from './anatomy.ts';

export const CRYSTAL: Model = [
  lump('gem', own(), [0, 14, 0], [15, 28, 15]),
  ...eyes([5.5, 18, 3.4], 5.5, 0xff4f9a),
  ...wings(14, 0.6, limb('spike', SHINE, [-1, 14, 9], [-7, 18, 22], 5)),
  ...hinged({ x: 0, y: 14, stride: 0.3 }, ...[-13, -22].map((x) => lump('gem', SHINE, [x, 13, 0], 11 + x / 4))),
];

/** A candle snuffer with something living under it. */
export const HOOD: Model = [
  ...around(4, (x, z, index) => ({
    ...limb('spike', own(DARK), [x * 6, 9, z * 6], [x * 9 - 6, -3, z * 9], 6),
    hinge: { x: 0, y: 9, stride: index % 2 ? 0.3 : -0.3 },
  })),
  ...hinged(
    { x: 0, y: 10, act: 0.6 },
    limb('cone', own(), [1, 8, 0], [-7, 38, 0], 22),
    lump('ball', SOOT, [5.5, 17, 0], [9, 12, 12]),
    ...eyes([9.5, 19, 3], 5, 0x9fe8ff),
  ),
  ...hinged(
    { x: 4, y: 12, act: 1 },
    limb('box', plain(0xd9a441), [4, 11, 9], [20, 19, 7], 1.6),
    lump('cone', plain(0xd9a441), [20, 16, 7], 8),
  ),
];

export const BAT: Model = [
  lump('ball', own(DARK), [0, 12, 0], [15, 9, 9]),
  lump('ball', own(SHADE), [7, 14, 0], 8),
  ...pair(limb('spike', own(), [6, 16, 2], [5, 25, 5], 4)),
  ...eyes([10, 16.5, 2.4], 4, 0xff5040),
  ...wings(
    13,
    0.55,
    limb('spike', own(), [2, 13, 2], [6, 15, 27], 13, 1.6),
    limb('spike', own(SHADE), [0, 12, 3], [-9, 13, 21], 11, 1.6),
  ),
];
