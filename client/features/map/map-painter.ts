import type { Material } from '../../../shared/content/terrain-schema.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { CHUNK_RADIUS, type Chunk, chunkOf } from '../../../shared/hex/chunk.ts';
import { centreOf, distance, type Point } from '../../../shared/hex/plane.ts';
import { ROW_HEIGHT, TILE_SIZE, tileUnder } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { channelsOf, colourOf } from '../../engine/art/colour.ts';
import { ORE_OUTLINES, type Shape } from '../../engine/art/shapes.ts';
import type { Context } from '../../engine/context.ts';
import type { MapContents, MapMark } from '../../engine/map-marks.ts';
import { isolateRightToLeft } from '../../engine/ui/bidi.ts';
import { type Box, nearestFreeBox, pullInside } from '../../engine/ui/boxes.ts';
import { lookOfFind } from '../discoveries/finds.ts';
import { type MapCamera, type MapFlames, paintFilledRows, paintGround, spotOn } from './map-ground.ts';
import { type Sighting, sightingsIn } from './sightings.ts';

interface Label {
  text: string;
  colour: string;
  /** The label's left edge, at half its height. */
  at: Point;
}

const ARROW: Shape = { d: 'M23 12L3 22l5-10L3 2z' };
const BREAK: Shape = { d: 'M5 5l14 14M19 5L5 19', stroke: 5 };
const ICON_PIXELS = 17;
/** From further out, lodes and finds would be a haze of specks, and slow to list. */
const MAX_SIGHTING_UNITS_PER_PIXEL = 12;
const LINE_PIXELS = 15;
/** Further than this from its mark, a label would be taken for another's. */
const MAX_LABEL_SHIFT = 26;
/** Placing labels takes quadratic time, so their number is limited. */
const MAX_LABELS = 80;

/** The flames for a map. Torches in the player's view override the fetched ones, which are older. */
export function flamesOf({ fixtures, lanterns, terrain }: GameView, { torches = [] }: MapContents): MapFlames {
  const burns = new Map(torches.map(([tile, , isAlight]) => [tile, isAlight]));
  for (const [tile, fixture] of fixtures) if (fixture.kind === 'torch') burns.set(tile, fixture.burning);
  return {
    hubs: [...terrain.generator.level.hubs.keys()].filter((hub) => lanterns[hub] === Lantern.lit),
    burning: [...burns.keys()].filter((tile) => burns.get(tile)),
    cold: [...burns.keys()].filter((tile) => !burns.get(tile)),
  };
}

function sightingsOn(
  { width, height }: HTMLCanvasElement,
  view: GameView,
  { dug }: MapContents,
  camera: MapCamera,
): Sighting[] {
  const { centre, unitsPerPixel } = camera;
  if (unitsPerPixel > MAX_SIGHTING_UNITS_PER_PIXEL) return [];
  const stride = (CHUNK_RADIUS * TILE_SIZE) / 2;
  const half = { x: (width * unitsPerPixel) / 2 + stride, y: (height * unitsPerPixel) / 2 + stride };
  const chunks = new Set<Chunk>();
  for (let y = Math.max(0, centre.y - half.y); y < centre.y + half.y; y += stride)
    for (let x = centre.x - half.x; x < centre.x + half.x; x += stride) chunks.add(chunkOf(tileUnder(x, y)));
  return sightingsIn(view, dug, [...chunks]);
}

/** Finds, and the wick's breaks. */
function farMarks({ catalog, status }: GameView, sightings: Sighting[]): MapMark[] {
  return [
    ...sightings
      .filter(({ material }) => material.kind === 'chest')
      .map(({ tile, material }) => ({
        at: centreOf(tile),
        shape: lookOfFind(catalog, material).shape,
        colour: material.colour,
        label: material.name,
      })),
    ...status.breaks.map((tile) => ({
      at: centreOf(tile),
      shape: BREAK,
      colour: '#ff6a56',
      label: 'Break',
      pointsFromAfar: true,
    })),
  ];
}

/** An ore's outline on the map. Dark ore is lightened, to show on dark rock. */
export function oreMark({ colour, shape = 'lumps' }: Material): Pick<MapMark, 'shape' | 'colour'> {
  return { shape: ORE_OUTLINES[shape], colour: Math.max(...channelsOf(colourOf(colour))) < 0.3 ? '#9498b0' : colour };
}

function paintLodes(pen: CanvasRenderingContext2D, sightings: Sighting[], camera: MapCamera): void {
  const pixels = Math.min(22, 110 / camera.unitsPerPixel);
  for (const { tile, material } of sightings) {
    if (material.kind !== 'ore') continue;
    const { shape, colour } = oreMark(material);
    paintIcon(pen, shape, colour, spotOn(pen.canvas, camera, centreOf(tile)), 0, pixels);
  }
}

function paintIcon(
  pen: CanvasRenderingContext2D,
  { d, stroke }: Shape,
  colour: string,
  { x, y }: Point,
  angle: number,
  pixels = ICON_PIXELS,
): void {
  const path = new Path2D(d);
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(pixels / 24, pixels / 24);
  pen.translate(-12, -12);
  pen.lineWidth += stroke ?? 0;
  pen.stroke(path);
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: stroke ?? 1 });
  if (stroke === undefined) pen.fill(path);
  else pen.stroke(path);
  pen.restore();
}

/** Each label goes to the right of its mark, or else to the left, or nearby. One that finds no free place is left out. */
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

/**
 * Paints the minimap or the world map, and gives the ores that it shows. A later mark lies over an earlier one, and its
 * label has the first choice of a place.
 */
export function paintMap(
  canvas: HTMLCanvasElement,
  context: Context,
  contents: MapContents,
  camera: MapCamera,
): Material[] {
  const { view } = context.session;
  const { width, height } = canvas;
  // The ground is set pixel by pixel, so the canvas is better off in main memory.
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const spotOf = (place: Point): Point => spotOn(canvas, camera, place);
  const sightings = sightingsOn(canvas, view, contents, camera);
  paintGround(pen, view, contents.dug, flamesOf(view, contents), camera);
  if (view.status.vote !== null) paintFilledRows(pen, view.status.vote, camera);
  Object.assign(pen, {
    strokeStyle: '#120d10',
    lineWidth: 3.5,
    lineJoin: 'round',
    textBaseline: 'middle',
    font: `13px ${getComputedStyle(canvas).fontFamily}`,
  });

  paintLodes(pen, sightings, camera);

  const half = ICON_PIXELS / 2;
  const inside = { x: half, y: half, width: width - ICON_PIXELS, height: height - ICON_PIXELS };
  const icons: Box[] = [];
  const labels: Label[] = view.terrain.generator.genesis.layers.map(({ name, firstRow }) => ({
    text: `${name} ${firstRow}`,
    colour: '#d9cdbb',
    at: { x: 6, y: spotOf({ x: 0, y: firstRow * ROW_HEIGHT }).y + 10 },
  }));
  for (const mark of [...farMarks(view, sightings), ...context.mapMarks(contents)]) {
    const spot = spotOf(mark.at);
    const at = pullInside(spot, inside);
    const isOff = distance(at, spot) > half;
    if (isOff && !mark.pointsFromAfar) continue;
    paintIcon(pen, isOff ? ARROW : mark.shape, mark.colour, at, isOff ? Math.atan2(spot.y - at.y, spot.x - at.x) : 0);
    icons.push({ x: at.x - half, y: at.y - half, width: ICON_PIXELS, height: ICON_PIXELS });
    labels.push({ text: isolateRightToLeft(mark.label), colour: mark.colour, at: { x: at.x + half + 3, y: at.y } });
  }
  if (contents.isWorldMap) paintLabels(pen, labels.reverse().slice(0, MAX_LABELS), icons.slice(-MAX_LABELS));
  return view.catalog.content.materials.filter(
    ({ id, kind }) => kind === 'ore' && sightings.some(({ material }) => material.id === id),
  );
}
