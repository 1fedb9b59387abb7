import type { Cost } from '../../game/costs.ts';
import type { Tile } from '../../hex/tile.ts';

export type DiggingEvent =
  /**
   * The player dug a tile. `special` names the discovery or chest behind it. `isStashed`: the ore went to the stash.
   */
  | { type: 'mined'; tile: Tile; items: Cost; special?: string; isStashed: boolean }
  | { type: 'pickWornOut'; tool: string };
