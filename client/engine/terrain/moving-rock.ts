import type { Tile } from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';

const RISE_SECONDS = 0.6;

/** The rock that moves: loose pieces, and tiles that were open a moment ago and now rise from the floor. */
export class MovingRock {
  /** The rising tiles, with the share of its height that each has reached. */
  readonly rising = new Map<Tile, number>();
  private loose = new Set<Tile>();
  private open = new Set<Tile>();

  constructor(
    private readonly terrain: Terrain,
    private readonly redraw: (tile: Tile) => void,
  ) {}

  /** Call with the tiles on the screen, when any may have opened or closed. */
  survey(tiles: readonly Tile[]): void {
    const { dug } = this.terrain;
    for (const tile of tiles) if (this.open.has(tile) && !dug.has(tile)) this.rising.set(tile, 0);
    this.open = new Set(tiles.filter((tile) => dug.has(tile)));
  }

  update(elapsed: number): void {
    const { loose } = this.terrain;
    for (const [tile, share] of this.rising) {
      const next = share + elapsed / RISE_SECONDS;
      if (next < 1) this.rising.set(tile, next);
      else this.rising.delete(tile);
      this.redraw(tile);
    }
    if (loose.size + this.loose.size === 0) return;
    for (const tile of [...loose, ...this.loose]) if (loose.has(tile) !== this.loose.has(tile)) this.redraw(tile);
    this.loose = new Set(loose);
  }
}
