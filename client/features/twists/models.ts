import { type Model, pair } from '../../actors/model.ts';
import { QUARTER } from '../../actors/model-kit.ts';

const BONE = 0xfff4dc;

/** One joint of a rib, which runs along x. */
export const RIB: Model = [
  { solid: 'drum', colour: 0xd8ccb0, at: [0, 3, 0], size: [10, 33, 10], turn: [0, 0, QUARTER] },
  { solid: 'ball', colour: BONE, at: [0, 5, 0], size: [14, 14, 16] },
  ...pair({ solid: 'spike', colour: BONE, at: [0, 5, 11], size: [7, 15, 7], turn: [1.3, 0, 0] }),
];
