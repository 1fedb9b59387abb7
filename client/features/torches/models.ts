import type { Model } from '../../engine/models/model.ts';
import { DARK_WOOD, flame, IRON } from '../../engine/models/model-kit.ts';
import { glowing, limb, lump, plain } from '../../engine/models/sculpting.ts';

const POST: Model = [
  lump('box', plain(DARK_WOOD), [0, 7, 0], [3.6, 14, 3.6]),
  limb('taper', plain(IRON), [0, 19, 0], [0, 13, 0], 10),
];

export const TORCH: Model = [...POST, ...flame(20, 11)];

/** A cold torch's ash glows faintly, since it mostly stands in the dark. */
export const COLD_TORCH: Model = [...POST, lump('ball', glowing(plain(0x7c88a8)), [0, 20, 0], [7, 5, 7])];

export const SNUFFED_TORCH: Model = [...POST, lump('ball', glowing(plain(0xcfe0ff)), [0, 20, 0], 7)];
