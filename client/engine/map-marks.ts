import type { Point } from '../../shared/hex/plane.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { WorldMap } from '../../shared/replica/session.ts';
import type { Shape } from './art/shapes.ts';

/** What a map is drawn from. */
export interface MapContents {
  dug: { has(tile: Tile): boolean };
  graves: WorldMap['graves'];
  /** The whole world's torches and machines. Without them, only those near the player show. */
  torches?: WorldMap['torches'];
  machines?: WorldMap['machines'];
  /** The world map has labels. The minimap has none. */
  isWorldMap: boolean;
}

export interface MapMark {
  at: Point;
  /** Each meaning has a shape of its own, so that none rests on colour. */
  shape: Shape;
  colour: string;
  label: string;
  /** While the mark is off the map, an arrow at the edge points to it. */
  pointsFromAfar?: boolean;
}
