import { action } from '../../protocol/action.ts';
import { playerId } from '../../state/codecs.ts';

export const FALLING_ACTIONS = [
  /** Starts reviving a player, which goes on for as long as the reviver stays in reach. */
  action('revive', { player: playerId }),
  action('giveUp', {}),
] as const;

export type FallingEvent =
  | { type: 'down' | 'revived'; player: number; name: string }
  /** An empty bag leaves no gravestone. */
  | { type: 'fell'; player: number; name: string; hasGravestone: boolean }
  | { type: 'graveCollected'; by: string; name: string };
