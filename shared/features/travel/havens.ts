import { distance, type Point } from '../../hex/plane.ts';
import type { Tile } from '../../hex/tile.ts';
import type { Terrain } from '../../terrain/terrain.ts';
import { CAMP, CAMP_RADIUS, SPAWN_TILE } from '../../worldgen/camp.ts';
import { Lantern } from '../../zones/zone-grid.ts';

/** A place to craft, reach the stash, respawn and travel: a lit hub's index, or `CAMP_HAVEN`. */
export type Haven = number;
export const CAMP_HAVEN: Haven = -1;

/** The parts of a world that decide where its havens are. */
export interface Havens {
  readonly terrain: Terrain;
  readonly lanterns: ArrayLike<number>;
}

export function havenAt({ terrain, lanterns }: Havens, at: Point): Haven | undefined {
  if (distance(at, CAMP) <= CAMP_RADIUS) return CAMP_HAVEN;
  const hub = terrain.generator.zones.hubAt(at.x, at.y);
  return hub >= 0 && lanterns[hub] === Lantern.lit ? hub : undefined;
}

export function nearestHaven({ terrain, lanterns }: Havens, to: Point): Haven {
  let nearest = CAMP_HAVEN;
  let least = distance(to, CAMP);
  terrain.generator.level.hubs.forEach((hub, index) => {
    if (lanterns[index] !== Lantern.lit || distance(to, hub) >= least) return;
    nearest = index;
    least = distance(to, hub);
  });
  return nearest;
}

export function havenTile({ terrain }: Havens, haven: Haven): Tile {
  return haven === CAMP_HAVEN ? SPAWN_TILE : terrain.generator.level.hubs[haven].tile;
}
