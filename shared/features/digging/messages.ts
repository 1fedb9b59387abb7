import type { Cost } from '../../game/costs.ts';
import type { Tile } from '../../hex/tile.ts';

export type DiggingEvent =
  /** A dig that they finished. `special` names the discovery or chest behind it. `isStashed`: its ore went to the stash. */
  | { type: 'mined'; tile: Tile; items: Cost; special?: string; isStashed: boolean }
  | { type: 'pickWornOut'; tool: string };
