import type { GameView } from '../../../shared/game/view.ts';
import { distance, type Point } from '../../../shared/hex/plane.ts';
import { isInWorld, isSurface, ROW_HEIGHT, type Tile, tileAtColumn, tileUnder } from '../../../shared/hex/tile.ts';
import type { WorldMap } from '../../../shared/replica/session.ts';
import { channelsOf, colourOf } from '../../art/colour.ts';
import type { Shape } from '../../art/shapes.ts';
import { FEATURES } from '../../tables/features.ts';
import { type Box, nearestFreeBox, pullInside } from '../boxes.ts';
import type { Shell } from '../shell.ts';

/** What a map is drawn from. */
export interface MapContents {
  dug: { has(tile: Tile): boolean };
  graves: WorldMap['graves'];
  /** The world map has labels. The minimap has none. */
  isWorldMap: boolean;
}

export interface MapCamera {
  centre: Point;
  unitsPerPixel: number;
}

export interface MapMark {
  at: Point;
  /** Each meaning has a shape of its own, so that none rests on colour. */
  shape: Shape;
  colour: string;
  label: string;
  /** While it is off the map, an arrow at the edge points to it. */
  pointsFromAfar?: boolean;
}

interface Label {
  text: string;
  colour: string;
  /** Its left edge, at half its height. */
  at: Point;
}

const ARROW: Shape = { d: 'M23 12L3 22l5-10L3 2z' };
const ICON_PIXELS = 17;
const LINE_PIXELS = 15;
/** Further than this from its mark, a label would be taken for another's. */
const MAX_LABEL_SHIFT = 26;
/** Finding places takes time that grows faster than their number. */
const MAX_LABELS = 80;

/** A pixel as the canvas holds it. */
function pixelOf(colour: string, brightness = 1): number {
  const [red, green, blue] = channelsOf(colourOf(colour)).map((channel) => Math.round(channel * brightness * 255));
  return 0xff000000 | (blue << 16) | (green << 8) | red;
}

const [TUNNEL, GRASS, RIM] = ['#ecdcb8', '#4f7d3c', '#0b0910'].map((colour) => pixelOf(colour));

function paintGround(
  pen: CanvasRenderingContext2D,
  { terrain, catalog }: GameView,
  { dug }: MapContents,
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
    const rock = pixelOf(rockColours.get(band.material) ?? '#808080', 0.45);
    for (let x = 0; x < width; x++) {
      const worldX = centre.x + (x - width / 2) * unitsPerPixel;
      const tile = tileUnder(worldX, worldY);
      const isOpen =
        dug.has(tile) || (isCoarse && (dug.has(tile + 1) || dug.has(tileUnder(worldX, worldY + ROW_HEIGHT))));
      pixels[y * width + x] = !isInWorld(tile) ? RIM : isSurface(tile) ? GRASS : isOpen ? TUNNEL : rock;
    }
  }
  pen.putImageData(image, 0, 0);
}

function paintIcon(
  pen: CanvasRenderingContext2D,
  { d, stroke }: Shape,
  colour: string,
  { x, y }: Point,
  angle: number,
): void {
  const path = new Path2D(d);
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(ICON_PIXELS / 24, ICON_PIXELS / 24);
  pen.translate(-12, -12);
  pen.lineWidth += stroke ?? 0;
  pen.stroke(path);
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: stroke ?? 1 });
  if (stroke === undefined) pen.fill(path);
  else pen.stroke(path);
  pen.restore();
}

/** Each goes to the right of its mark, or else to the left, or nearby. One that finds no free place is left out. */
function paintLabels(pen: CanvasRenderingContext2D, labels: Label[], taken: Box[]): void {
  const bounds = { x: 2, y: 2, width: pen.canvas.width - 4, height: pen.canvas.height - 4 };
  for (const { text, colour, at } of labels) {
    const right = { x: at.x, y: at.y - LINE_PIXELS / 2, width: pen.measureText(text).width, height: LINE_PIXELS };
    const left = { ...right, x: at.x - right.width - ICON_PIXELS - 6 };
    const box =
      nearestFreeBox(right, taken, bounds, MAX_LABEL_SHIFT) ?? nearestFreeBox(left, taken, bounds, MAX_LABEL_SHIFT);
    if (box === undefined) continue;
    taken.push(box);
    pen.fillStyle = colour;
    pen.strokeText(text, box.x, box.y + LINE_PIXELS / 2);
    pen.fillText(text, box.x, box.y + LINE_PIXELS / 2);
  }
}

/** The minimap and the world map alike. A later mark lies over an earlier one, and its label has the first choice. */
export function paintMap(canvas: HTMLCanvasElement, shell: Shell, contents: MapContents, camera: MapCamera): void {
  const { view } = shell.session;
  const { width, height } = canvas;
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const spotOf = ({ x, y }: Point): Point => ({
    x: width / 2 + (x - camera.centre.x) / camera.unitsPerPixel,
    y: height / 2 + (y - camera.centre.y) / camera.unitsPerPixel,
  });
  paintGround(pen, view, contents, camera);
  Object.assign(pen, {
    strokeStyle: '#120d10',
    lineWidth: 3.5,
    lineJoin: 'round',
    textBaseline: 'middle',
    font: '600 12px system-ui, sans-serif',
  });

  const half = ICON_PIXELS / 2;
  const inside = { x: half, y: half, width: width - ICON_PIXELS, height: height - ICON_PIXELS };
  const icons: Box[] = [];
  const labels: Label[] = view.terrain.generator.genesis.layers.map(({ name, firstRow }) => ({
    text: `${name} ${firstRow}`,
    colour: '#d9cdbb',
    at: { x: 6, y: spotOf({ x: 0, y: firstRow * ROW_HEIGHT }).y + 10 },
  }));
  for (const mark of FEATURES.flatMap((feature) => feature.mapMarks?.(shell, contents) ?? [])) {
    const spot = spotOf(mark.at);
    const at = pullInside(spot, inside);
    const isOff = distance(at, spot) > half;
    if (isOff && !mark.pointsFromAfar) continue;
    paintIcon(pen, isOff ? ARROW : mark.shape, mark.colour, at, isOff ? Math.atan2(spot.y - at.y, spot.x - at.x) : 0);
    icons.push({ x: at.x - half, y: at.y - half, width: ICON_PIXELS, height: ICON_PIXELS });
    labels.push({ text: mark.label, colour: mark.colour, at: { x: at.x + half + 3, y: at.y } });
  }
  if (contents.isWorldMap) paintLabels(pen, labels.reverse().slice(0, MAX_LABELS), icons.slice(-MAX_LABELS));
}
