import type { RitualTerms } from '../../../shared/features/ritual/terms.ts';
import { LIGHT_STEPS } from '../../../shared/features/wick/light.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { isInWorld, isSurface, ROW_HEIGHT, type Tile, tileAtColumn, tileUnder } from '../../../shared/hex/tile.ts';
import { channelsOf, colourOf } from '../../engine/art/colour.ts';

const [GRASS, RIM] = ['#4f7d3c', '#0b0910'].map((colour) => pixelOf(colour));
export const DARK_TUNNEL = '#8a90a4';
export const LIT_TUNNEL = '#ffc061';
const INK = '#120d10';
const HATCH_PIXELS = 9;

export interface MapCamera {
  centre: Point;
  unitsPerPixel: number;
}

/** The lit lanterns, and the burning and cold torches, that a map shows. */
export interface MapFlames {
  hubs: number[];
  burning: Tile[];
  cold: Tile[];
}

/** A colour packed as one pixel of ImageData. */
function pixelOf(colour: string, brightness = 1): number {
  const [red, green, blue] = channelsOf(colourOf(colour)).map((channel) => Math.round(channel * brightness * 255));
  return 0xff000000 | (blue << 16) | (green << 8) | red;
}

export function spotOn(
  { width, height }: HTMLCanvasElement,
  { centre, unitsPerPixel }: MapCamera,
  { x, y }: Point,
): Point {
  return { x: width / 2 + (x - centre.x) / unitsPerPixel, y: height / 2 + (y - centre.y) / unitsPerPixel };
}

/** Sizes the canvas to its place on the page, and gives its 2D context. */
export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  Object.assign(canvas, { width: Math.max(1, canvas.clientWidth), height: Math.max(1, canvas.clientHeight) });
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** Paints the rock, and leaves the tunnels transparent so that the light can be painted behind. */
function paintRock(
  pen: CanvasRenderingContext2D,
  { terrain, catalog }: GameView,
  dug: { has(tile: Tile): boolean },
  { centre, unitsPerPixel }: MapCamera,
): void {
  const { width, height } = pen.canvas;
  const image = pen.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const rockColours = new Map(catalog.content.materials.map(({ id, colour }) => [id, colour]));
  // Zoomed out, a pixel spans several tiles, and a tunnel between two samples would vanish.
  const isCoarse = unitsPerPixel > ROW_HEIGHT;
  for (let y = 0; y < height; y++) {
    const worldY = centre.y + (y - height / 2) * unitsPerPixel;
    const band = terrain.generator.bandAt(tileAtColumn(0, Math.round(worldY / ROW_HEIGHT)));
    const rock = pixelOf(rockColours.get(band.material) ?? '#808080', 0.4);
    for (let x = 0; x < width; x++) {
      const worldX = centre.x + (x - width / 2) * unitsPerPixel;
      const tile = tileUnder(worldX, worldY);
      const isOpen =
        dug.has(tile) || (isCoarse && (dug.has(tile + 1) || dug.has(tileUnder(worldX, worldY + ROW_HEIGHT))));
      pixels[y * width + x] = !isInWorld(tile) ? RIM : isSurface(tile) ? GRASS : isOpen ? 0 : rock;
    }
  }
  pen.putImageData(image, 0, 0);
}

/** The bands, and the tunnels: amber near a flame and else grey. A torch that burns is a dot, and a cold one a ring. */
export function paintGround(
  pen: CanvasRenderingContext2D,
  view: GameView,
  dug: { has(tile: Tile): boolean },
  flames: MapFlames,
  camera: MapCamera,
): void {
  const { canvas } = pen;
  const discs = (places: Point[], radius: number, colour: string): void => {
    pen.fillStyle = colour;
    for (const place of places) {
      const { x, y } = spotOn(canvas, camera, place);
      if (x < -radius || y < -radius || x > canvas.width + radius || y > canvas.height + radius) continue;
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  };
  const [burning, cold] = [flames.burning, flames.cold].map((tiles) => tiles.map((tile) => centreOf(tile)));
  const reach = (LIGHT_STEPS * ROW_HEIGHT) / camera.unitsPerPixel;
  const dot = Math.max(1.2, Math.min(3, 15 / camera.unitsPerPixel));
  paintRock(pen, view, dug, camera);
  pen.globalCompositeOperation = 'destination-over';
  discs(burning, reach, LIT_TUNNEL);
  for (const hub of flames.hubs.map((index) => view.terrain.generator.level.hubs[index]))
    discs([hub], hub.r / camera.unitsPerPixel + reach, LIT_TUNNEL);
  pen.fillRect(0, 0, canvas.width, Math.max(0, spotOn(canvas, camera, { x: 0, y: 0 }).y + reach));
  Object.assign(pen, { fillStyle: DARK_TUNNEL }).fillRect(0, 0, canvas.width, canvas.height);
  pen.globalCompositeOperation = 'source-over';
  discs(burning, dot * 2.4, '#ff9a3040');
  discs(burning, dot, '#fff3d0');
  discs(cold, dot + 1, '#c8d0e8');
  discs(cold, dot, INK);
}

/** Hatches the rows whose tunnels a ritual fills. */
export function paintFilledRows(
  pen: CanvasRenderingContext2D,
  { fromRow, toRow }: Pick<RitualTerms, 'fromRow' | 'toRow'>,
  camera: MapCamera,
): void {
  const { width, height } = pen.canvas;
  const [top, bottom] = [fromRow - 0.5, toRow + 0.5].map(
    (row) => spotOn(pen.canvas, camera, { x: 0, y: row * ROW_HEIGHT }).y,
  );
  pen.save();
  pen.beginPath();
  pen.rect(-4, top, width + 8, bottom - top);
  Object.assign(pen, { strokeStyle: '#d8a8ff', lineWidth: 2 }).stroke();
  pen.clip();
  pen.beginPath();
  for (let x = -height; x < width; x += HATCH_PIXELS) {
    pen.moveTo(x, height);
    pen.lineTo(x + height, 0);
  }
  Object.assign(pen, { strokeStyle: '#c08bff80', lineWidth: 1.5 }).stroke();
  pen.restore();
}
