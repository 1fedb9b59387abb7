import { PNG } from 'pngjs';
import { columnOf, isSurface, ROCK_ROWS, rowOf, type Tile, tileAtColumn } from '../../shared/hex/tile.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import type { World } from '../world/world.ts';

const MARGIN_TILES = 24;
const TARGET_PIXELS = 1600;
const COLOURS = {
  grass: '#5d8f45',
  road: '#b8a684',
  tunnel: '#f3e6c8',
  lit: '#ffc247',
  grave: '#ff3355',
  void: '#101014',
};

function colourAt({ terrain, lanterns, gravesByTile }: World, tile: Tile): string {
  const { generator } = terrain;
  if (gravesByTile.has(tile)) return COLOURS.grave;
  if (!terrain.isOpen(tile)) return terrain.materialAt(tile)?.colour ?? COLOURS.void;
  if (isSurface(tile)) return generator.surface.isRoad(tile) ? COLOURS.road : COLOURS.grass;
  return lanterns[generator.hollowAt(tile)] === Lantern.lit ? COLOURS.lit : COLOURS.tunnel;
}

/** The dug part of a world and what lies around it, a block of pixels for each tile. */
export function drawMap(world: World): Buffer {
  let [left, right, bottom] = [0, 0, 0];
  for (const tile of world.terrain.dug.toArray()) {
    left = Math.min(left, Math.floor(columnOf(tile)));
    right = Math.max(right, Math.floor(columnOf(tile)));
    bottom = Math.max(bottom, rowOf(tile));
  }
  const columns = right - left + 2 * MARGIN_TILES;
  const rows = Math.min(ROCK_ROWS, bottom + MARGIN_TILES) + MARGIN_TILES;
  const scale = Math.max(1, Math.min(8, Math.floor(TARGET_PIXELS / Math.max(columns, rows))));
  const image = new PNG({ width: columns * scale, height: rows * scale });
  for (let y = 0; y < image.height; y++) {
    const row = Math.floor(y / scale) - MARGIN_TILES;
    for (let x = 0; x < image.width; x++) {
      const colour = colourAt(world, tileAtColumn(left - MARGIN_TILES + x / scale - (row & 1) / 2, row));
      image.data.writeUInt32BE(Number.parseInt(`${colour.slice(1)}ff`, 16), (y * image.width + x) * 4);
    }
  }
  return PNG.sync.write(image);
}
