import { type Model, pair } from '../../engine/models/model.ts';
import { limb, lump, plain } from '../../engine/models/sculpting.ts';

const BONE = { ...plain(0xe8dcc0), outlined: false };

/** Half of the shaft between two tiles of a rib, from a tile's centre along x. */
export const RIB_SHAFT: Model = [
  limb('drum', BONE, [-3, 2, 0], [17, 2, 0], 23, 18),
  lump('box', plain(0x1a1418), [7, -1, 0], [20, 3, 26]),
];

/** The knuckle in which a rib ends. Its shaft leaves along x. */
export const RIB_END: Model = pair(lump('orb', plain(0xf4ead2), [-3, 3, 8], [24, 20, 20]));
