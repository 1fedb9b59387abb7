import type { Cost } from '../../game/costs.ts';
import type { Tile } from '../../hex/tile.ts';
import type { MaterialIndex } from '../../worldgen/generator.ts';

/**
 * Sent to the cutter as the piece shatters. `worth` is the part of `items` that the outline promised: the piece's ore
 * times `factor`. `finds` names the discoveries and chests in it.
 */
export type CuttingEvent = {
  type: 'cut';
  tile: Tile;
  items: Cost;
  worth: Cost;
  factor: number;
  lodes: number;
  finds: string[];
  isStashed: boolean;
};

export type CuttingCue =
  | { type: 'pieceLoosened'; tiles: Tile[]; own: boolean }
  /** `materials` is what each of `tiles` was made of. */
  | { type: 'pieceShattered'; tiles: Tile[]; materials: MaterialIndex[]; cutter: number }
  /** The local player closed a ring, but the piece stays: their pick cannot break the tiles in `heldBy`. */
  | { type: 'pieceHeld'; tiles: Tile[]; heldBy: Tile[] };
