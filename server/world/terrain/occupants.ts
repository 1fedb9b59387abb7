import type { Tile } from '../../../shared/hex/tile.ts';
import type { World } from '../world.ts';

/** What a fill and the checks need to know of one kind of thing that stands on open ground. */
export interface Occupants {
  /** Each occupant's tile, with what to call it in a report. */
  tiles(world: World): Iterable<[what: string, tile: Tile]>;
  /** The tiles that a fill must leave open for the occupants, each with a way to daylight. */
  spared(world: World): Iterable<Tile>;
  /** Moves or removes the occupants that are in rock after a fill. Only a damaged save can leave a spared one there. */
  clearOut(world: World, isBuried: (tile: Tile) => boolean): void;
}
