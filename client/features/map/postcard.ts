import type { GameView } from '../../../shared/game/view.ts';
import { isolateRightToLeft } from '../../engine/ui/bidi.ts';
import { HEART_COLOUR } from '../lanterns/glow.ts';
import { type MapCamera, paintGround, spotOn } from './map-ground.ts';
import { flamesAfter, kindlingsOf } from './replay.ts';
import type { FetchedMap } from './world-map.ts';

const SIZE = { width: 720, height: 900 };
const MARGIN = 36;
/** The share of the postcard's width that the words have. The wick runs down the rest. */
const WORDS_SHARE = 0.52;
const MAX_SMALL_LINES = 12;

/** The camera that shows all from the camp to the Heart. */
export function wholeDescent({ terrain }: GameView, { height }: { height: number }): MapCamera {
  const { hubs, heart } = terrain.generator.level;
  const { x, y } = hubs[heart];
  return { centre: { x: x / 2, y: y / 2 }, unitsPerPixel: (1.12 * y) / height };
}

/** A glow on each of these hubs, which from afar would else be specks. */
export function paintLanterns(
  pen: CanvasRenderingContext2D,
  { terrain }: GameView,
  lit: number[],
  camera: MapCamera,
): void {
  const { hubs, heart } = terrain.generator.level;
  for (const hub of lit) {
    const { x, y } = spotOn(pen.canvas, camera, hubs[hub]);
    const [colour, size] = hub === heart ? [HEART_COLOUR, 5] : ['#ffb347', 2.6];
    const radius = (size * hubs[hub].r) / Math.max(30, camera.unitsPerPixel);
    const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
    glow.addColorStop(0, '#fff8e0');
    glow.addColorStop(0.3, `${colour}c0`);
    glow.addColorStop(1, `${colour}00`);
    pen.fillStyle = glow;
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}

/** A picture of a win to pass on: the whole wick, beside a few large lines and any number of small ones. */
export function paintPostcard(view: GameView, map: FetchedMap, large: string[], small: string[]): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), SIZE);
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const camera = wholeDescent(view, SIZE);
  camera.centre.x -= (WORDS_SHARE / 2) * SIZE.width * camera.unitsPerPixel;
  const flames = flamesAfter(kindlingsOf(map, view.terrain.generator.level, view.status.wonAtTick));
  paintGround(pen, view, map.dug, flames, camera);
  paintLanterns(pen, view, flames.hubs, camera);
  const shade = pen.createLinearGradient(0, 0, 1.2 * WORDS_SHARE * SIZE.width, 0);
  shade.addColorStop(0.6, '#0b0810e8');
  shade.addColorStop(1, '#0b081000');
  pen.fillStyle = shade;
  pen.fillRect(0, 0, SIZE.width, SIZE.height);

  let y = MARGIN;
  const write = (text: string, pixels: number, colour: string): void => {
    y += 1.35 * pixels;
    Object.assign(pen, { font: `${pixels}px ${getComputedStyle(document.body).fontFamily}`, fillStyle: colour });
    pen.fillText(isolateRightToLeft(text), MARGIN, y, WORDS_SHARE * SIZE.width - MARGIN);
  };
  write('Deepwick', 64, '#ffe2a8');
  write('The Heart is lit', 36, HEART_COLOUR);
  y += MARGIN;
  for (const line of large) write(line, 40, '#ffc15a');
  y += MARGIN;
  for (const line of small.slice(0, MAX_SMALL_LINES)) write(line, 24, '#f3e9d8');
  return canvas;
}
