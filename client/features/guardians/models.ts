import type { Model } from '../../engine/models/model.ts';
import { around, BRASS, flame, IRON } from '../../engine/models/model-kit.ts';
import { glowing, limb, lump, own, plain } from '../../engine/models/sculpting.ts';

export const BRAZIER: Model = [
  ...around(3, (x, z) => limb('box', plain(IRON), [x * 12, 0, z * 12], [x * 4, 16, z * 4], 3)),
  limb('taper', plain(BRASS), [0, 24, 0], [0, 14, 0], 28),
  lump('drum', glowing(own()), [0, 24.5, 0], [21, 1.5, 21]),
];

export const BRAZIER_FIRE: Model = flame(24, 19);

/** One of the plates that circle a guardian while a brazier is cold. */
export const WARD: Model = [lump('gem', glowing(own()), [0, 0, 0], [5, 44, 26])];
