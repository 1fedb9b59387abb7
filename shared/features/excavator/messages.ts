import { action } from '../../protocol/action.ts';
import { side, tileSchema } from '../../state/codecs.ts';

export const EXCAVATOR_ACTIONS = [
  action('aimExcavator', { tile: tileSchema, side }),
  /** Starts a free run in the wick's light, or ends one. */
  action('switchExcavator', { tile: tileSchema }),
  action('fuelExcavator', { tile: tileSchema }),
  action('emptyHopper', { tile: tileSchema }),
] as const;
