import type { Cost } from '../../game/costs.ts';
import type { Tile } from '../../hex/tile.ts';
import type { MaterialIndex } from '../../worldgen/generator.ts';

/**
 * To the cutter, as the piece shatters.
 * `worth` is the part of `items` that its outline named, which is its ore times `factor`.
 * `finds` names the discoveries and chests in it.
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
  /** The own player closed a ring, but their pick cannot break the tiles that the piece is `heldBy`. */
  | { type: 'pieceHeld'; tiles: Tile[]; heldBy: Tile[] };
