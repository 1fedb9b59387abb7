import type { Tile } from '../../shared/hex/tile.ts';
import type { World } from './world.ts';

/** What a fill and the checks need to know of one kind of thing that stands on open ground. */
export interface Occupants {
  /** Where each of them is, with what to call it in a report. */
  tiles(world: World): Iterable<[what: string, tile: Tile]>;
  /** The tiles that a fill must leave open for them, each with a way to daylight. */
  spared(world: World): Iterable<Tile>;
  /** Moves or takes away those that are in rock after a fill. Only a damaged save can have a spared one there. */
  clearOut(world: World, isBuried: (tile: Tile) => boolean): void;
}
