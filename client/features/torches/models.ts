import type { Model } from '../../actors/model.ts';
import { flame, WOOD } from '../../actors/model-kit.ts';

export const TORCH: Model = [{ solid: 'box', colour: WOOD, at: [0, 9, 0], size: [2.8, 18, 2.8] }, ...flame(17, 7)];
