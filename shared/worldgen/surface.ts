import { CHUNK_RADIUS, type Chunk, chunkAt, chunkCentre, chunkOf } from '../hex/chunk.ts';
import { distanceToTile, type Point } from '../hex/plane.ts';
import {
  centreX,
  centreY,
  ROW_HEIGHT,
  rowOf,
  SURFACE_ROWS,
  stepsBetween,
  TILE_SIZE,
  type Tile,
  tileAtColumn,
} from '../hex/tile.ts';
import { CAMP, CAMP_TILE } from './camp.ts';
import { Noise } from './noise.ts';
import { hash, Random, roll } from './random.ts';
import { distanceToLine, edgeMiddle, layRoads, type RoadGrid, type RoadPiece, roadLine } from './roads.ts';

export const ROAD_HALF_WIDTH = 1.1 * TILE_SIZE;
const FOREST_DISTANCE = 11 * TILE_SIZE;
/** Roads and trees keep above these rows, so the rock's edge is a clear lane. */
const LOWEST_ROAD_ROW = -7;
const LOWEST_TREE_ROW = -3;
/** Columns of chunks to each side of the camp: enough to cover the world. */
const CHUNK_COLUMNS = 84;
const [TREE_SALT, BOULDER_SALT, FOREST_SALT] = [20, 22, 23];

/** The chunk in this column of chunks whose centre lies nearest below a row. Chunks of a column are 33 rows apart. */
function chunkInColumn(column: number, row: number): Chunk {
  const b = Math.ceil((row + CHUNK_RADIUS * column) / (2 * CHUNK_RADIUS + 1));
  return chunkAt(column - b, b);
}

/** Every chunk that holds a tile of the surface. */
export function surfaceGrid(): RoadGrid {
  const chunks: Chunk[] = [];
  for (let column = -CHUNK_COLUMNS; column <= CHUNK_COLUMNS; column++) {
    for (let row = -SURFACE_ROWS - CHUNK_RADIUS; ; row += 2 * CHUNK_RADIUS + 1) {
      const chunk = chunkInColumn(column, row);
      if (rowOf(chunkCentre(chunk)) >= CHUNK_RADIUS) break;
      chunks.push(chunk);
    }
  }
  return {
    chunks,
    camp: chunkOf(CAMP_TILE),
    mayCross: (chunk, edge) => edgeMiddle(chunk, edge).y <= LOWEST_ROAD_ROW * ROW_HEIGHT,
  };
}

/** A free-standing level of so many columns and rows of chunks, with the camp's road in its middle. */
export function levelGrid(columns: number, rows: number): RoadGrid {
  const at = (column: number, row: number): Chunk => chunkInColumn(column, row * (2 * CHUNK_RADIUS + 1));
  const chunks = Array.from({ length: columns * rows }, (_, index) => at(index % columns, Math.floor(index / columns)));
  return { chunks, camp: at(columns >> 1, rows >> 1), mayCross: () => true };
}

/** Roads and woods on any grid of chunks. */
export class Countryside {
  readonly pieces: ReadonlyMap<Chunk, RoadPiece>;
  private readonly lines = new Map<Chunk, Point[]>();
  private readonly woods: Noise;

  constructor(
    readonly seed: number,
    grid: RoadGrid,
  ) {
    this.pieces = layRoads(grid, seed);
    this.woods = new Noise(seed, FOREST_SALT);
  }

  distanceToRoad(tile: Tile): number {
    const chunk = chunkOf(tile);
    let line = this.lines.get(chunk);
    if (line === undefined) {
      const piece = this.pieces.get(chunk);
      line = piece === undefined ? [] : roadLine(chunk, piece);
      this.lines.set(chunk, line);
    }
    return distanceToLine(line, centreX(tile), centreY(tile));
  }

  isRoad(tile: Tile): boolean {
    return this.distanceToRoad(tile) <= ROAD_HALF_WIDTH;
  }

  /** From 0, meadow, to 1, thick wood. */
  forestAt(tile: Tile): number {
    const wooded = this.woods.at(centreX(tile) / 420, centreY(tile) / 420);
    return Math.min(1, Math.max(0, wooded * 2 - 0.5));
  }

  hasTree(tile: Tile): boolean {
    return (
      roll(this.seed, TREE_SALT, tile) < 0.06 + 0.2 * this.forestAt(tile) &&
      this.distanceToRoad(tile) > 2 * ROAD_HALF_WIDTH
    );
  }
}

/** What lies on the rows above the rock. Trees and boulders are tiles: they block the way and are dug like rock. */
export class Surface extends Countryside {
  readonly boulders: Tile[] = [];

  constructor(seed: number) {
    super(seed, surfaceGrid());
    const random = new Random(hash(seed, BOULDER_SALT, 0));
    const count = random.between(6, 9);
    while (this.boulders.length < count) {
      const side = this.boulders.length % 2 === 0 ? 1 : -1;
      const tile = tileAtColumn(side * random.between(3, 10), random.between(-14, -2));
      const tiles = distanceToTile(CAMP, tile) / TILE_SIZE;
      const isApart = this.boulders.every((other) => stepsBetween(other, tile) > 1);
      if (tiles > 6.5 && tiles < 10.5 && isApart && !this.isRoad(tile)) this.boulders.push(tile);
    }
  }

  propAt(tile: Tile): 'tree' | 'boulder' | null {
    if (distanceToTile(CAMP, tile) < FOREST_DISTANCE) return this.boulders.includes(tile) ? 'boulder' : null;
    return rowOf(tile) <= LOWEST_TREE_ROW && this.hasTree(tile) ? 'tree' : null;
  }
}
