import { action } from '../../protocol/action.ts';
import { tileSchema } from '../../state/codecs.ts';

export const WALL_ACTIONS = [
  action('repairWall', { tile: tileSchema }),
  action('bind', { tile: tileSchema }),
  action('unbind', { tile: tileSchema }),
] as const;
