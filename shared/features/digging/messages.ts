import type { Cost } from '../../game/costs.ts';
import type { Tile } from '../../hex/tile.ts';

export type DiggingEvent =
  /** A dig that they finished. `special` is the name of the discovery or chest behind it. */
  { type: 'mined'; tile: Tile; items: Cost; special?: string } | { type: 'pickWornOut'; tool: string };
