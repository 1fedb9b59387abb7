import { type Chunk, chunkCentre, chunkOf } from '../../../shared/hex/chunk.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, ROW_HEIGHT, TILE_SIZE, tileAtColumn } from '../../../shared/hex/tile.ts';
import { ZONE_CELL_SIZE, type Zone } from '../../../shared/zones/zone-grid.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { ChunkWorld } from '../../engine/terrain/chunk-world.ts';
import { WALL_HEIGHT } from '../../engine/terrain/space.ts';

const ZONE_COLOURS: Record<Zone, number> = {
  wilds: 0x555555,
  spoke_dark: 0x3f7dff,
  spoke_lit: 0x9ff4ff,
  hub_dark: 0xc040ff,
  hub_lit: 0xffd23f,
};
const FLASH_MS = 400;

/** Draws the zone grid and the chunks' borders, and flashes the border of each chunk that was just rebuilt. */
export function drawDebug({ view, focus, overlay, seconds }: Frame, extent: Point, chunks: ChunkWorld): void {
  const { zones } = view.terrain.generator;
  const firstCell = (from: number, origin: number): number =>
    origin + (Math.floor((from - origin) / ZONE_CELL_SIZE) + 0.5) * ZONE_CELL_SIZE;
  for (let y = firstCell(focus.y - extent.y, zones.top); y < focus.y + extent.y + ZONE_CELL_SIZE; y += ZONE_CELL_SIZE) {
    for (
      let x = firstCell(focus.x - extent.x, zones.left);
      x < focus.x + extent.x + ZONE_CELL_SIZE;
      x += ZONE_CELL_SIZE
    ) {
      overlay.draw(
        'lane',
        { x, y },
        { colour: ZONE_COLOURS[zones.zoneAt(x, y, view.lanterns)], alpha: 0.22, radius: ZONE_CELL_SIZE / 2 - 2 },
      );
    }
  }
  const isFresh = (chunk: Chunk): boolean =>
    chunks.stats.recent.some((rebuilt) => rebuilt.chunk === chunk && seconds * 1000 - rebuilt.atMs < FLASH_MS);
  for (let row = Math.floor((focus.y - extent.y) / ROW_HEIGHT); row < (focus.y + extent.y) / ROW_HEIGHT + 2; row++) {
    for (
      let column = Math.floor((focus.x - extent.x) / TILE_SIZE);
      column < (focus.x + extent.x) / TILE_SIZE + 1;
      column++
    ) {
      const tile = tileAtColumn(column, row);
      const chunk = chunkOf(tile);
      if (tile !== chunkCentre(chunk) && NEIGHBOURS.every((step) => chunkOf(tile + step) === chunk)) continue;
      overlay.draw('hex', centreOf(tile), {
        colour: isFresh(chunk) ? 0xff3030 : 0x40ff90,
        alpha: 0.6,
        radius: 12,
        height: WALL_HEIGHT,
      });
    }
  }
}
