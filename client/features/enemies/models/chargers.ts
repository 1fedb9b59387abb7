// The models of the enemies that charge. A part is a solid, a paint, a place and a size: see
// `engine/models/sculpting.ts`.

import { type Model, pair } from '../../../engine/models/model.ts';
import { DARK, SHADE } from '../../../engine/models/model-kit.ts';
import { hinged, limb, lump, own } from '../../../engine/models/sculpting.ts';
import { BONE, EMBER, eyes, legs, SHINE, SOOT } from './anatomy.ts';

export const RAM: Model = [
  ...legs([-7, 5], [9, 5.5], 5.5, 4.2),
  lump('ball', own(), [-2, 14, 0], [25, 15, 16]),
  lump('ball', own(DARK), [3, 19, 0], [14, 11, 14]),
  ...hinged(
    { x: 6, y: 15, act: -0.6 },
    lump('box', own(SHADE), [12, 13, 0], [10, 9, 9]),
    ...pair(limb('taper', BONE, [10, 17, 3], [9, 20, 13], 7)),
    ...pair(limb('cone', BONE, [8, 20, 13], [23, 17, 11], 5.5)),
    ...eyes([15, 18, 3], 4),
  ),
];

export const BOAR: Model = [
  ...legs([-8, 4], [7, 5], 6, 4.2),
  lump('ball', own(), [-2, 12, 0], [26, 16, 17]),
  ...[-11, -6, -1, 4].map((x, index) => ({
    ...limb('spike', EMBER, [x, 16, 0], [x - 5, 25 + index * 1.5, 0], 6),
    hinge: { x, y: 16, stride: index % 2 ? 0.25 : -0.25, act: -0.5 },
  })),
  ...hinged(
    { x: 6, y: 12, act: -0.45 },
    limb('taper', SOOT, [7, 12, 0], [19, 9, 0], 13),
    limb('cone', BONE, [15, 11, 0], [27, 22, 0], 6.5),
    ...eyes([12, 16, 4], 4, 0xffffff),
  ),
];

export const STAG: Model = [
  ...legs([-8, 5], [13, 3.5], 4.5, 2.4),
  lump('gem', own(), [-2, 16, 0], [28, 13, 14]),
  ...hinged(
    { x: 5, y: 16, act: -0.9 },
    limb('taper', own(SHADE), [5, 16, 0], [10, 25, 0], 6),
    limb('cone', BONE, [7, 26, 0], [19, 23, 0], 7),
    ...eyes([12, 27.5, 2.4], 3.2, 0xffffff),
    ...[
      limb('spike', SHINE, [9, 27, 1], [6, 36, 17], 3),
      limb('spike', SHINE, [8, 30, 6], [16, 38, 6], 2.4),
      limb('spike', SHINE, [7, 33, 11], [16, 40, 13], 2.4),
    ].flatMap(pair),
  ),
];
