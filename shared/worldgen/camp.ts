import { centreOf, type Point } from '../hex/plane.ts';
import { TILE_SIZE, type Tile, tileAtColumn } from '../hex/tile.ts';

/** The camp fire. */
export const CAMP_TILE: Tile = tileAtColumn(0, -6);
export const CAMP: Point = centreOf(CAMP_TILE);
/** Within this of the fire a player can craft, reach the stash, travel and use the Astrolabe. */
export const CAMP_RADIUS = 6 * TILE_SIZE;
/** Players arrive here, with the rock in reach. */
export const SPAWN_TILE: Tile = tileAtColumn(0, -2);
export const ASTROLABE_TILE: Tile = tileAtColumn(3, -8);
/**
 * The middle of the lode that teaches cutting. In a new world its ring is already dug, except for two tiles below it.
 */
export const LESSON_TILE: Tile = tileAtColumn(-4, 2);
