import { type Model, pair } from '../../engine/models/model.ts';
import { QUARTER } from '../../engine/models/model-kit.ts';

const BONE = 0xfff4dc;

/** One joint of a rib, which runs along x. */
export const RIB: Model = [
  { solid: 'box', colour: 0xd8ccb0, at: [0, 3, 0], size: [33, 8, 8], turn: [QUARTER / 2, 0, 0] },
  { solid: 'gem', colour: BONE, at: [0, 5, 0], size: [19, 18, 20] },
  ...pair({ solid: 'spike', colour: BONE, at: [0, 5, 11], size: [7, 15, 7], turn: [1.3, 0, 0], outlined: false }),
];
