import { action } from '../../protocol/action.ts';
import { hubIndex } from '../../state/codecs.ts';

export const LANTERN_ACTIONS = [action('kindle', { hub: hubIndex })] as const;

export type LanternEvent =
  { type: 'hollowOpened' | 'standBegun' | 'standLost' | 'lanternLit'; hub: number } | { type: 'won' };
export type LanternRefusal = { reason: 'heart-locked'; bands: number[] };
