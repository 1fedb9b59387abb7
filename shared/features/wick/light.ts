// Which tiles are lit by a flame, or by the wick: the chain of torches that carries one.

import type { Fixture } from '../../game/fixtures.ts';
import type { GameView } from '../../game/view.ts';
import { distanceToTile } from '../../hex/plane.ts';
import { centreX, centreY, isSurface, NEIGHBOURS, qOf, rowOf, TILE_SIZE, type Tile } from '../../hex/tile.ts';
import type { Terrain } from '../../terrain/terrain.ts';
import type { Hub } from '../../worldgen/level.ts';
import { Lantern } from '../../zones/zone-grid.ts';
import { CAMP_HAVEN, type Haven } from '../travel/havens.ts';

/** A flame or a burning torch lights the open tiles, and the torches, within this many steps. */
export const LIGHT_STEPS = 6;
/** A lantern that is being kindled lights just enough ground for a new wick to start from. */
const KINDLED_LIGHT_STEPS = 2;

export type LitGround = Pick<GameView, 'terrain' | 'lanterns' | 'fixtures'>;

const WINDOW = 16;
/**
 * The number of the last search that reached each tile. Coordinates wrap to a window that is larger than any search.
 */
const reachedIn = new Float64Array(WINDOW * WINDOW);
const queue = new Int32Array(3 * LIGHT_STEPS * (LIGHT_STEPS + 1) + 1);
let search = 0;

function slotOf(tile: Tile): number {
  return (rowOf(tile) & (WINDOW - 1)) * WINDOW + (qOf(tile) & (WINDOW - 1));
}

/**
 * Visits a tile and the open ones within `LIGHT_STEPS` steps of it, nearest first, until `visit` gives true, and says
 * whether it did. It allocates nothing, so `visit` must not start another search.
 */
export function someWithinLight(terrain: Terrain, from: Tile, visit: (tile: Tile, steps: number) => boolean): boolean {
  reachedIn[slotOf(from)] = ++search;
  queue[0] = from;
  for (let head = 0, tail = 1, ringEnd = 1, steps = 0; head < tail; head++) {
    if (head === ringEnd) {
      steps++;
      ringEnd = tail;
    }
    const tile = queue[head];
    if (visit(tile, steps)) return true;
    if (steps === LIGHT_STEPS || isSurface(tile)) continue;
    for (let side = 0; side < 6; side++) {
      const next = tile + NEIGHBOURS[side];
      const slot = slotOf(next);
      if (reachedIn[slot] === search) continue;
      reachedIn[slot] = search;
      if (isSurface(next) || terrain.dug.has(next)) queue[tail++] = next;
    }
  }
  return false;
}

/** The flame that a tile is part of. All daylight counts as the camp's, and a lit cavern as its lantern's. */
export function flameAt({ terrain, lanterns }: LitGround, tile: Tile): Haven | undefined {
  if (isSurface(tile)) return CAMP_HAVEN;
  const hub = terrain.generator.zones.hubAt(centreX(tile), centreY(tile));
  return hub >= 0 && lanterns[hub] === Lantern.lit ? hub : undefined;
}

/** The hub whose lantern stands on a tile and is being kindled. It feeds the torches of its own cavern, whatever befalls the wick. */
export function kindledHubAt({ terrain, lanterns }: LitGround, tile: Tile): Hub | undefined {
  const index = terrain.generator.zones.hubAt(centreX(tile), centreY(tile));
  const hub = terrain.generator.level.hubs[index];
  return lanterns[index] === Lantern.kindling && hub.tile === tile ? hub : undefined;
}

export function isBurning(fixture: Fixture | undefined): boolean {
  return fixture !== undefined && 'burning' in fixture && fixture.burning;
}

/** A quick test that saves a search: false only if no flame is within `LIGHT_STEPS` of a tile. */
export function mayReachFlame({ terrain, lanterns }: LitGround, tile: Tile): boolean {
  if (rowOf(tile) < LIGHT_STEPS) return true;
  const { hubs } = terrain.generator.level;
  for (let hub = 0; hub < hubs.length; hub++) {
    const reach = hubs[hub].r + (LIGHT_STEPS + 1) * TILE_SIZE;
    if (lanterns[hub] >= Lantern.kindling && distanceToTile(hubs[hub], tile) <= reach) return true;
  }
  return false;
}

export function isLit(ground: LitGround, tile: Tile): boolean {
  const isByFlame = mayReachFlame(ground, tile);
  if (!isByFlame && !ground.fixtures.mayHaveWithin(tile, LIGHT_STEPS)) return false;
  return someWithinLight(
    ground.terrain,
    tile,
    (near, steps) =>
      isBurning(ground.fixtures.get(near)) ||
      (isByFlame &&
        (flameAt(ground, near) !== undefined ||
          (steps <= KINDLED_LIGHT_STEPS && kindledHubAt(ground, near) !== undefined))),
  );
}
