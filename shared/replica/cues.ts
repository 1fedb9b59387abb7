import type { CuttingCue } from '../features/cutting/messages.ts';
import type { Enemy } from '../features/enemies/state.ts';
import type { Tile } from '../hex/tile.ts';
import type { MaterialIndex } from '../worldgen/generator.ts';

/** What a replica makes of changes in the state, for sights and sounds. A player's own digs come predicted. */
export type Cue =
  /** A tile lost HP: each tick of one's own digging, each new crack stage of another's. */
  | { type: 'tileStruck'; tile: Tile; material: MaterialIndex; own: boolean }
  | { type: 'tileBroken'; tile: Tile; material: MaterialIndex; own: boolean }
  | { type: 'enemyHurt'; enemy: Enemy; damage: number }
  | { type: 'enemySlain'; enemy: Enemy }
  | { type: 'enemyWindup'; enemy: Enemy }
  /** A blow has hit the own player, by the rule that the server will apply a round trip later. */
  | { type: 'struck' }
  /** `wasForeseen`: a `struck` came before it. */
  | { type: 'playerHurt'; player: number; damage: number; wasForeseen?: boolean }
  | CuttingCue
  /** The own player was moved: a respawn, a journey or a recall. */
  | { type: 'jumped' };
