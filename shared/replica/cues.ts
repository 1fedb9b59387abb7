import type { CuttingCue } from '../features/cutting/messages.ts';
import type { Enemy } from '../features/enemies/state.ts';
import type { Tile } from '../hex/tile.ts';
import type { MaterialIndex } from '../worldgen/generator.ts';

/**
 * An event that a replica derives from changes in the state, for effects and sounds. The local player's digs are
 * predicted.
 */
export type Cue =
  /** A tile lost HP: each tick of one's own digging, each new crack stage of another's. */
  | { type: 'tileStruck'; tile: Tile; material: MaterialIndex; own: boolean }
  | { type: 'tileBroken'; tile: Tile; material: MaterialIndex; own: boolean }
  | { type: 'enemyHurt'; enemy: Enemy; damage: number }
  | { type: 'enemySlain'; enemy: Enemy }
  | { type: 'enemyWindup'; enemy: Enemy }
  /** A blow has hit the local player, by the rule that the server will apply a round trip later. */
  | { type: 'struck' }
  /** `wasForeseen`: a `struck` came before it. */
  | { type: 'playerHurt'; player: number; damage: number; wasForeseen?: boolean }
  | CuttingCue
  /** The local player was moved: a respawn, a journey or a recall. */
  | { type: 'jumped' };
