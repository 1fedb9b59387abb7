import type { Tile } from '../../hex/tile.ts';
import { action } from '../../protocol/action.ts';
import { hubIndex } from '../../state/codecs.ts';

export const LANTERN_ACTIONS = [action('kindle', { hub: hubIndex })] as const;

export type LanternEvent =
  | { type: 'hollowOpened' | 'standBegun' | 'standLost' | 'standCalledOff' | 'lanternLit'; hub: number }
  /** Rock fell in a stand. `heaps` holds the middle tile of each heap. */
  | { type: 'rockFell'; heaps: Tile[] }
  /** A cut at `tile` gave the flame this share. */
  | { type: 'flameFed'; hub: number; tile: Tile; share: number }
  | { type: 'won' };
export type LanternRefusal = { reason: 'heart-locked'; bands: number[] } | { reason: 'stand-under-way' };
