import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distance, lerp, type Point } from '../../../shared/hex/plane.ts';
import { ROW_HEIGHT, tileAtColumn } from '../../../shared/hex/tile.ts';
import type { WorldMap } from '../../../shared/replica/session.ts';
import { CAMP } from '../../../shared/worldgen/camp.ts';
import { roll } from '../../../shared/worldgen/random.ts';
import { HEART_COLOUR } from '../lanterns/glow.ts';

/** How much of the world is on the screen from top to bottom, in world units. */
export const SECTION_HEIGHT = 140 * ROW_HEIGHT;

/** A place that the fire passes. A cavern has a radius. */
type Knot = Point & { r?: number; above: Point };

/** The way of the fire: from the Heart up, each knot is joined to the nearest one above it, and the last to the camp. */
export function knotsOf({ terrain }: Pick<GameView, 'terrain'>, map: Pick<WorldMap, 'torches' | 'litAtTick'>): Knot[] {
  const { hubs, heart } = terrain.generator.level;
  const caverns = [...new Set([heart, ...map.litAtTick.map(([hub]) => hub)])].map((hub) => hubs[hub]);
  const places = [CAMP, ...caverns, ...map.torches.map(([tile]) => centreOf(tile))].sort((a, b) => a.y - b.y);
  return places.map((place, index) => {
    // The search is bounded, since a world may hold tens of thousands of torches.
    const candidates = [places[0], ...places.slice(Math.max(0, index - 40), index)];
    const above = candidates.reduce((best, each) => (distance(each, place) < distance(best, place) ? each : best));
    return { ...place, above };
  });
}

function glowAt(pen: CanvasRenderingContext2D, { x, y }: Point, radius: number, colour: string): void {
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [stop, paint] of [
    [0, '#fffbe8'],
    [0.16, `${colour}e0`],
    [0.45, `${colour}40`],
    [1, `${colour}00`],
  ] as const)
    light.addColorStop(stop, paint);
  Object.assign(pen, { fillStyle: light }).fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** The night sky, the meadow's trees and the bands of rock, in world units. */
function paintStrata(
  pen: CanvasRenderingContext2D,
  { terrain, catalog }: GameView,
  top: number,
  left: number,
  width: number,
): void {
  Object.assign(pen, { fillStyle: '#141a38' }).fillRect(left, top, width, SECTION_HEIGHT);
  const ores = catalog.content.materials.filter(({ kind }) => kind === 'ore');
  const step = 6 * ROW_HEIGHT;
  for (let y = Math.max(0, Math.floor(top / step) - 1) * step; y < top + SECTION_HEIGHT + step; y += step) {
    const { material } = terrain.generator.bandAt(tileAtColumn(0, Math.round(y / ROW_HEIGHT) + 3));
    pen.beginPath();
    pen.moveTo(left, y + 2 * step);
    for (let x = Math.floor(left / 200) * 200; x < left + width + 200; x += 200)
      pen.lineTo(x, y && y + 34 * Math.sin(x / 610 + y) + 18 * Math.sin(x / 170 + y * 3));
    pen.lineTo(left + width, y + 2 * step);
    const rock = catalog.content.materials.find(({ id }) => id === material)?.colour ?? '#808080';
    for (const fillStyle of [rock, `rgb(6 4 10 / ${0.62 + 0.04 * Math.sin(y / 300) * Math.sin(y / 77)})`])
      Object.assign(pen, { fillStyle }).fill();
  }
  for (let row = Math.max(2, Math.floor(top / 170)); row * 170 < top + SECTION_HEIGHT; row++) {
    for (let column = Math.floor(left / 260); column * 260 < left + width; column++) {
      const [across, down, luck] = [0, 1, 2].map((salt) => roll(row, 90 + salt, column));
      const size = luck < 0.1 ? 22 : 90 * luck;
      pen.fillStyle =
        luck < 0.1
          ? `${ores[(row + column * column) % ores.length]?.colour ?? '#ffffff'}b0`
          : luck < 0.6
            ? '#ffffff0c'
            : '#00000030';
      pen.fill(
        new Path2D(
          `M${(column + across) * 260} ${(row + down) * 170}l${size} ${-size * 0.6}l${size} ${size * 0.7}l${-size * 0.8} ${size * 0.6}z`,
        ),
      );
    }
  }
  for (let tree = Math.floor(left / 130); top < 0 && tree * 130 < left + width; tree++) {
    const x = tree * 130;
    const isCamp = Math.abs(x - CAMP.x) < 500;
    const tall = isCamp ? 130 : 300 + 110 * Math.sin(tree * 12.9);
    pen.fillStyle = isCamp ? '#e8c890' : '#1c4034';
    if (!isCamp || Math.abs(tree % 4) === 2) pen.fill(new Path2D(`M${x - 105} 0l105 ${-tall}l105 ${tall}z`));
    Object.assign(pen, { fillStyle: '#cfd8ff' }).fillRect(x, -1700 + 1200 * Math.sin(tree * tree * 7.7), 14, 14);
  }
  Object.assign(pen, { fillStyle: '#3f7a3c' }).fillRect(left, -20, width, 60);
}

/** A section through the world, with the fire risen to the camera. `beacon` runs from 0 to 1 once it has reached camp. */
export function paintSection(
  pen: CanvasRenderingContext2D,
  view: GameView,
  knots: Knot[],
  camera: Point,
  beacon: number,
): void {
  const { hubs, heart } = view.terrain.generator.level;
  const fireY = camera.y;
  const zoom = pen.canvas.height / SECTION_HEIGHT;
  const width = pen.canvas.width / zoom;
  const [left, top] = [camera.x - width / 2, camera.y - SECTION_HEIGHT / 2];
  const seen = knots.filter(({ y, above }) => y > top - 900 && above.y < top + SECTION_HEIGHT + 900);
  pen.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
  Object.assign(pen, { globalCompositeOperation: 'source-over', lineCap: 'round' });
  paintStrata(pen, view, top, left, width);
  const [whole, burning] = [new Path2D(), new Path2D()];
  const fronts: Point[] = [];
  for (const { x, y, r, above } of seen) {
    if (r !== undefined)
      Object.assign(pen, { fillStyle: '#0c080e' }).fill(new Path2D(`M${x - r} ${y}a${r} ${r} 0 1 1 0 1z`));
    const share = Math.min(1, (y - fireY) / Math.max(1, y - above.y));
    const front = { x: lerp(x, above.x, share), y: lerp(y, above.y, share) };
    whole.moveTo(x, y);
    whole.lineTo(above.x, above.y);
    if (share < 0) continue;
    burning.moveTo(x, y);
    burning.lineTo(front.x, front.y);
    if (share < 1) fronts.push(front);
  }
  const stroke = (path: Path2D, strokeStyle: string, lineWidth: number): void =>
    Object.assign(pen, { strokeStyle, lineWidth }).stroke(path);
  stroke(whole, '#0c080e', 90);
  stroke(whole, '#a86a28', 16);
  pen.globalCompositeOperation = 'lighter';
  for (const [colour, wide] of [
    ['#ff802018', 420],
    ['#ff902030', 190],
    ['#ffa030a0', 70],
    ['#fff3d0', 26],
  ] as const)
    stroke(burning, colour, wide);
  for (const knot of seen) {
    if (knot.r === undefined) continue;
    const flare = knot.y < fireY ? 0.5 : 1.9 + 2 * Math.exp((fireY - knot.y) / 900);
    glowAt(pen, knot, knot.r * flare, knot.y === hubs[heart].y ? HEART_COLOUR : '#ffb347');
  }
  for (const front of fronts.slice(0, 8)) glowAt(pen, front, 620, '#ffb347');
  if (beacon > 0) glowAt(pen, CAMP, 2200 * Math.sqrt(beacon), '#ffb347');
  const source = beacon > 0 ? CAMP : fronts[0];
  for (let spark = 0; source !== undefined && spark < 70; spark++) {
    const age = (performance.now() / 1100 + spark * 0.618) % 1;
    const far = (500 + 1900 * beacon) * age * (0.5 + (spark % 5) / 8);
    const rise = beacon > 0 ? -Math.abs(Math.sin(spark * 2.4)) * 1.3 : 1.4 + Math.sin(spark * 2.4);
    pen.fillStyle = spark % 3 ? '#ffc060' : HEART_COLOUR;
    pen.fillRect(source.x + Math.cos(spark * 2.4) * far, source.y + rise * far, 44 * (1 - age), 44 * (1 - age));
  }
}
