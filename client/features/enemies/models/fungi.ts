// The models of the fungus enemies. A part is a solid, a paint, a place and a size: see `engine/models/sculpting.ts`.

import { type Model, pair } from '../../../engine/models/model.ts';
import { around, DARK, SHADE } from '../../../engine/models/model-kit.ts';
import { glowing, hinged, limb, lump, own, plain } from '../../../engine/models/sculpting.ts';
import { eyes, legs, SHINE, SOOT } from './anatomy.ts';

export const TOADSTOOL: Model = [
  ...legs([-3, 3], [6, 4], 7, 3),
  lump('taper', plain(0xd9d2b0), [0, 12, 0], [13, 15, 13]),
  ...hinged(
    { x: 0, y: 14, act: 0.55 },
    lump('cone', own(SHADE), [-4, 25, 0], [27, 11, 27]),
    ...around(5, (x, z) => lump('gem', glowing(plain(0xf4ffd8)), [-4 + x * 7, 25.5, z * 7], 5.5)),
  ),
  ...hinged({ x: 0, y: 11, act: 0.4 }, limb('taper', own(DARK), [16, 10, 0], [5, 10, 0], 8)),
  ...eyes([8, 16, 4.5], 4.4),
];

/** A head for each of its three shots. */
export const HYDRA: Model = [
  lump('cone', SOOT, [-2, 6, 0], [21, 13, 21]),
  ...[-1, 0, 1].flatMap((side) => {
    const [x, y, z] = side === 0 ? [5, 27, 0] : [2, 21, side * 12];
    return hinged(
      { x: -2, y: 6, stride: side === 0 ? 0.14 : -0.14, act: 0.6 },
      limb('box', own(SHADE), [-2, 6, side * 3], [x - 3, y, z], 3.4),
      limb('cone', own(), [x + 7, y + 1, z], [x - 7, y, z], 11),
      lump('gem', SHINE, [x + 7, y + 1, z], 6),
      ...eyes([x + 2, y + 5.5, z], 3.6).slice(0, 1),
    );
  }),
];

export const PUFFER: Model = [
  ...legs([0], [6, 4], 6, 3),
  lump('orb', own(), [0, 16, 0], 23),
  ...around(7, (x, z) => limb('spike', SOOT, [x * 9, 18, z * 9], [x * 17, 21, z * 17], 4)),
  ...around(3, (x, z) => lump('ball', SHINE, [-2 - x * 5, 25.5, z * 5.5], 6)),
  ...pair(lump('gem', SOOT, [8, 22, 4], 6)),
  ...eyes([9.5, 23.5, 4.4], 4, 0xff5040),
];
