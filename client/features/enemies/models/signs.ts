// The models that show where an enemy is buried, or where its attack will land.

import { type Model, pair } from '../../../engine/models/model.ts';
import { around, SHADE, WHITE } from '../../../engine/models/model-kit.ts';
import { glowing, limb, lump, own, plain } from '../../../engine/models/sculpting.ts';
import { SHINE } from './anatomy.ts';

/** Heaved ground, in the colour of its rock. */
export const MOUND: Model = [
  lump('cone', own(), [0, 4, 0], [19, 9, 17]),
  ...around(3, (x, z, index) => ({
    ...lump('gem', own(SHADE), [x * 8, 3, z * 8], 7),
    hinge: { x: 0, y: 0, stride: index % 2 ? 0.3 : -0.3 },
  })),
];

export const CRACKS: Model = around(5, (x, z, index) =>
  limb('spike', SHINE, [x * 3, 1, z * 3], [x * (14 + (index % 3) * 4) - z * 4, 1, z * 18 + x * 4], 3.4, 1),
);

/** Jaws round a circle of radius 1. */
export const JAWS: Model = [
  lump('hoop', glowing(plain(0x140408)), [0, -0.02, 0], 2.14),
  lump('hoop', SHINE, [0, 0, 0], 2.02),
  ...around(8, (x, z) =>
    limb('spike', glowing(plain(WHITE)), [x * 0.94, 0.02, z * 0.94], [x * 0.58, 0.02, z * 0.58], 0.3, 0.02),
  ),
];

/** Dots round a circle of radius 1. */
export const DOTS: Model = around(10, (x, z) => lump('gem', SHINE, [x, 0, z], [0.2, 0.02, 0.2]));

/** An arrowhead that is 2 wide. */
export const CHEVRON: Model = pair(limb('box', SHINE, [0.4, 0, 0], [-0.4, 0, 0.9], 0.24, 0.02));
