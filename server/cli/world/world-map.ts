import { PNG } from 'pngjs';
import {
  columnOf,
  isSurface,
  NO_TILE,
  offsetsWithin,
  ROCK_ROWS,
  rowOf,
  type Tile,
  tileAtColumn,
  tileUnder,
} from '../../../shared/hex/tile.ts';
import { NO_HOLLOW } from '../../../shared/worldgen/generator.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { World } from '../../world/world.ts';

const MARGIN_TILES = 24;
const COLOURS = {
  grass: '#5d8f45',
  road: '#b8a684',
  tunnel: '#f3e6c8',
  lit: '#ffc247',
  grave: '#ff3355',
  void: '#101014',
  lantern: '#e07b00',
  heart: '#e0124f',
};
/** For flat colours, plain deflate with no filter is several times smaller and quicker than the library's default. */
const PNG_OPTIONS = { filterType: 0, deflateStrategy: 0, deflateLevel: 3 };
const LANTERN_MARK = offsetsWithin(2);

/** The columns and the last row that a map must show. */
interface Extent {
  left: number;
  right: number;
  bottom: number;
}

const pixels = new Map<string, number>();

function pixelOf(colour: string): number {
  const pixel = pixels.get(colour) ?? Number.parseInt(`${colour.slice(1)}ff`, 16);
  pixels.set(colour, pixel);
  return pixel;
}

/** A block of pixels for each tile, as large as fits in `targetPixels`. */
function draw({ left, right, bottom }: Extent, targetPixels: number, colourAt: (tile: Tile) => string): Buffer {
  const columns = right - left + 2 * MARGIN_TILES;
  const rows = Math.min(ROCK_ROWS, bottom + MARGIN_TILES) + MARGIN_TILES;
  const scale = Math.max(1, Math.min(8, Math.floor(targetPixels / Math.max(columns, rows))));
  const image = new PNG({ width: columns * scale, height: rows * scale });
  const line = Buffer.alloc(image.width * 4);
  for (let index = 0; index < rows; index++) {
    const row = index - MARGIN_TILES;
    let [lastTile, pixel] = [NO_TILE, 0];
    for (let x = 0; x < image.width; x++) {
      const tile = tileAtColumn(left - MARGIN_TILES + x / scale - (row & 1) / 2, row);
      if (tile !== lastTile) pixel = pixelOf(colourAt(tile));
      lastTile = tile;
      line.writeUInt32BE(pixel, x * 4);
    }
    image.data.fill(line, index * scale * line.length, (index + 1) * scale * line.length);
  }
  return PNG.sync.write(image, { ...PNG_OPTIONS });
}

function colourAt({ terrain, lanterns, gravesByTile }: World, tile: Tile): string {
  const { generator } = terrain;
  if (gravesByTile.has(tile)) return COLOURS.grave;
  if (!terrain.isOpen(tile)) return terrain.materialAt(tile)?.colour ?? COLOURS.void;
  if (isSurface(tile)) return generator.surface.isRoad(tile) ? COLOURS.road : COLOURS.grass;
  return lanterns[generator.hollowAt(tile)] === Lantern.lit ? COLOURS.lit : COLOURS.tunnel;
}

function extentOf(tiles: Iterable<Tile>): Extent {
  const extent = { left: 0, right: 0, bottom: 0 };
  for (const tile of tiles) {
    extent.left = Math.min(extent.left, Math.floor(columnOf(tile)));
    extent.right = Math.max(extent.right, Math.floor(columnOf(tile)));
    extent.bottom = Math.max(extent.bottom, rowOf(tile));
  }
  return extent;
}

/** The dug part of a world and what lies around it. */
export function drawMap(world: World): Buffer {
  return draw(extentOf(world.terrain.dug.toArray()), 1600, (tile) => colourAt(world, tile));
}

/** Every cavern, gallery and lantern of a level, in the rock that holds them. */
export function drawLevel(world: World): Buffer {
  const { generator } = world.terrain;
  const { hubs, heart } = generator.level;
  const marks = new Map(
    hubs.flatMap(({ tile }, hub) =>
      LANTERN_MARK.map((step) => [tile + step, hub === heart ? COLOURS.heart : COLOURS.lantern]),
    ),
  );
  const corners = hubs.flatMap(({ x, y, r }) => [tileUnder(x - r, y + r), tileUnder(x + r, y + r)]);
  return draw(
    extentOf(corners),
    4400,
    (tile) => marks.get(tile) ?? (generator.hollowAt(tile) === NO_HOLLOW ? colourAt(world, tile) : COLOURS.tunnel),
  );
}
