import { type Model, pair } from '../../engine/models/model.ts';
import { glowing, limb, lump, plain } from '../../engine/models/sculpting.ts';

const BONE = { ...plain(0xfff4dc), outlined: false };

/** Half of the shaft between two tiles of a rib, from a tile's centre along x. Its edge shows faintly in the dark. */
export const RIB_SHAFT: Model = [
  limb('drum', BONE, [-3, 2, 0], [17, 2, 0], 23, 18),
  lump('box', { ...glowing(plain(0x4a4436)), outlined: false }, [7, 6, 8], [20, 3, 3]),
  lump('box', plain(0x1a1418), [7, -1, 0], [20, 3, 26]),
];

/** The knuckle in which a rib ends. Its shaft leaves along x. */
export const RIB_END: Model = pair(lump('orb', plain(0xfff4dc), [-3, 3, 8], [24, 20, 20]));
