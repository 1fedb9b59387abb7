// Where lodes and veins lie in the rock, and which way its grain runs.

import { NEIGHBOURS, NO_TILE, qOf, rowOf, type Side, stepsBetween, type Tile, tileAt } from '../hex/tile.ts';
import { hash, pickWeighted } from './random.ts';

/** The rock is cut into patches of this size, and all that lies in one comes from that patch's own hashes. */
const PATCH_COLUMNS = 15;
const PATCH_ROWS = 16;
/** A cluster of lodes reaches this far from its centre. */
const CLUSTER_RADIUS = 3;
/** The odds of one, two and three lodes in a patch, which give about one lode for every 120 tiles. */
const CLUSTER_WEIGHTS = [35, 35, 30];
const VEINS_PER_PATCH = 2;
const GRAIN_PATCH = 24;

const CLUSTER_SALT = 4;
const SHAPE_SALT = 5;
const VEIN_SALT = 6;
const GRAIN_SALT = 7;

function cornerOf(tile: Tile, columns: number, rows: number): Tile {
  return tileAt(Math.floor(qOf(tile) / columns) * columns, Math.floor(rowOf(tile) / rows) * rows);
}

/** A tile of the patch, at least `margin` from its edges. */
function inside(corner: Tile, bits: number, margin: number): Tile {
  const q = margin + ((bits & 255) % (PATCH_COLUMNS - 2 * margin));
  const r = margin + (((bits >>> 8) & 255) % (PATCH_ROWS - 2 * margin));
  return tileAt(qOf(corner) + q, rowOf(corner) + r);
}

/**
 * The middle tile of the lode that covers a tile, which stands for that lode, or `NO_TILE`. A lode is its middle and two
 * to six neighbours in a row. Those of one cluster lie a tile apart, so that one ring can take them all.
 */
export function lodeShapeAt(seed: number, tile: Tile): Tile {
  const corner = cornerOf(tile, PATCH_COLUMNS, PATCH_ROWS);
  const bits = hash(seed, CLUSTER_SALT, corner);
  const centre = inside(corner, bits, CLUSTER_RADIUS);
  if (stepsBetween(tile, centre) > CLUSTER_RADIUS) return NO_TILE;
  const lodes = 1 + pickWeighted(CLUSTER_WEIGHTS, Number, (bits >>> 24) / 256);
  for (let lode = 0; lode < lodes; lode++) {
    const middle = centre + 2 * NEIGHBOURS[(((bits >>> 16) & 255) + 2 * lode) % 6];
    if (tile === middle) return middle;
    const side = NEIGHBOURS.indexOf(tile - middle);
    if (side < 0) continue;
    const shape = hash(seed, SHAPE_SALT, middle);
    return (side + (shape & 255)) % 6 < 2 + ((shape >>> 8) % 5) ? middle : NO_TILE;
  }
  return NO_TILE;
}

/** Whether a tile is on one of its patch's straight veins. They keep off its edges, so those of two patches never meet. */
export function isOnVein(seed: number, tile: Tile): boolean {
  const corner = cornerOf(tile, PATCH_COLUMNS, PATCH_ROWS);
  if (qOf(tile) === qOf(corner) || rowOf(tile) === rowOf(corner)) return false;
  for (let vein = 0; vein < VEINS_PER_PATCH; vein++) {
    const bits = hash(seed, VEIN_SALT + 256 * vein, corner);
    const middle = inside(corner, bits, 2);
    const steps = stepsBetween(tile, middle);
    if (steps <= 2 + ((bits >>> 24) % 4) && Math.abs(tile - middle) === steps * NEIGHBOURS[((bits >>> 16) & 255) % 3])
      return true;
  }
  return false;
}

/** The grain runs toward this side, from 0 to 2, and toward the opposite one. */
export function grainSideAt(seed: number, tile: Tile): Side {
  return hash(seed, GRAIN_SALT, cornerOf(tile, GRAIN_PATCH, GRAIN_PATCH)) % 3;
}
