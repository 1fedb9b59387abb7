import { centreX, centreY, NEIGHBOURS, TILE_SIZE, type Tile } from '../hex/tile.ts';
import { WILDS, type ZoneGrid } from '../zones/zone-grid.ts';
import type { Genesis } from './genesis.ts';
import { hash } from './random.ts';

const PILLAR_SALT = 8;
/** From a pillar's middle to its cavern's rim. */
const NECK_TILES = 3;
/** A smaller cavern has no room for one beside its lantern. */
const MIN_RADIUS_TILES = 7;

/** The rock that is left standing in caverns: knobs of seven tiles, each on a neck one tile wide. */
export function placePillars({ seed, level: { pillars } }: Genesis, zones: ZoneGrid): Set<Tile> {
  const tiles = new Set<Tile>();
  for (const hub of zones.level.hubs) {
    const radius = Math.floor(hub.r / TILE_SIZE);
    for (let pillar = 0; pillar < pillars && radius >= MIN_RADIUS_TILES; pillar++) {
      const outward = NEIGHBOURS[((hash(seed, PILLAR_SALT, hub.tile) % 6) + 2 * pillar) % 6];
      const middle = hub.tile + (radius - NECK_TILES) * outward;
      const root = hub.tile + (radius + 2) * outward;
      // In the mouth of a gallery, a pillar would have no wall to hang from.
      if (NEIGHBOURS.some((step) => zones.structureAt(centreX(root + step), centreY(root + step)) !== WILDS)) continue;
      for (const step of NEIGHBOURS) tiles.add(middle + step);
      for (let tile = middle; tile !== root; tile += outward) tiles.add(tile);
    }
  }
  return tiles;
}
