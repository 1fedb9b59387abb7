import type { Tile } from '../../../shared/hex/tile.ts';
import type { WorldMap } from '../../../shared/replica/session.ts';
import type { Level } from '../../../shared/worldgen/level.ts';
import type { MapFlames } from './map-ground.ts';

/** A torch that was set, or with `hub` a lantern that was lit. */
export interface Kindling {
  tick: number;
  tile: Tile;
  hub?: number;
}

/** All that was kindled up to the win, in order. */
export function kindlingsOf(
  { torches, litAtTick }: Pick<WorldMap, 'torches' | 'litAtTick'>,
  { hubs }: Level,
  wonAtTick: number,
): Kindling[] {
  return [
    ...torches.map(([tile, tick]) => ({ tick, tile })),
    ...litAtTick.map(([hub, tick]) => ({ tick, tile: hubs[hub].tile, hub })),
  ]
    .filter(({ tick }) => tick <= wonAtTick)
    .sort((a, b) => a.tick - b.tick || a.tile - b.tile);
}

export function flamesAfter(kindlings: Kindling[]): MapFlames {
  return {
    hubs: kindlings.flatMap(({ hub }) => hub ?? []),
    burning: kindlings.filter(({ hub }) => hub === undefined).map(({ tile }) => tile),
    cold: [],
  };
}
