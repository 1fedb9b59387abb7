import type { Model, Part } from '../../engine/models/model.ts';
import { flame, WOOD } from '../../engine/models/model-kit.ts';

const STAKE: Part = { solid: 'box', colour: WOOD, at: [0, 9, 0], size: [3.2, 18, 3.2] };

export const TORCH: Model = [STAKE, ...flame(17, 9)];

/** A cold torch's head glows faintly, since it mostly stands in the dark. */
export const COLD_TORCH: Model = [
  STAKE,
  { solid: 'drum', colour: 0x6f86b8, glows: true, at: [0, 20, 0], size: [6.5, 6, 6.5] },
];

export const SNUFFED_TORCH: Model = [STAKE, { solid: 'ball', colour: 0xff4630, glows: true, at: [0, 20, 0], size: 7 }];
