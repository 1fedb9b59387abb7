import { distanceToTile } from '../hex/plane.ts';
import { rowOf, TILE_SIZE, type Tile, tileAtColumn } from '../hex/tile.ts';
import { CAMP } from './camp.ts';
import { Random, roll } from './random.ts';

const FOREST_DISTANCE = 11 * TILE_SIZE;
const TREE_SALT = 20;

/** What lies on the rows above the rock. Trees and boulders are tiles: they block the way and are dug like rock. */
export class Surface {
  private readonly boulders = new Set<Tile>();

  constructor(private readonly seed: number) {
    const random = new Random(seed);
    const count = random.between(6, 9);
    while (this.boulders.size < count) {
      const side = this.boulders.size % 2 === 0 ? 1 : -1;
      this.boulders.add(tileAtColumn(side * random.between(7, 9), random.between(-9, -3)));
    }
  }

  isRoad(tile: Tile): boolean {
    return rowOf(tile) === -13;
  }

  propAt(tile: Tile): 'tree' | 'boulder' | null {
    if (this.boulders.has(tile)) return 'boulder';
    if (rowOf(tile) > -3 || this.isRoad(tile) || distanceToTile(CAMP, tile) < FOREST_DISTANCE) return null;
    return roll(this.seed, TREE_SALT, tile) < 0.1 ? 'tree' : null;
  }
}
