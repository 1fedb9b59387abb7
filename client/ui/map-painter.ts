import { centreOf, type Point } from '../../shared/hex/plane.ts';
import { isInWorld, isSurface, ROW_HEIGHT, type Tile, tileAtColumn, tileUnder } from '../../shared/hex/tile.ts';
import { CAMP } from '../../shared/worldgen/camp.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import { channelsOf, colourOf, crewColour } from '../art/colour.ts';
import { GLYPHS, type Shape } from '../art/shapes.ts';
import type { Shell } from './shell.ts';

export interface MapFrame {
  centre: Point;
  unitsPerPixel: number;
  isDug(tile: Tile): boolean;
  graves: readonly { tile: Tile; name: string }[];
  /** Names the bands and the marks, and shows the Dig Front. */
  isLabelled?: boolean;
}

/** A pixel as the canvas holds it. */
function pixelOf(colour: string, brightness = 1): number {
  const [red, green, blue] = channelsOf(colourOf(colour)).map((channel) => Math.round(channel * brightness * 255));
  return 0xff000000 | (blue << 16) | (green << 8) | red;
}

const [TUNNEL, GRASS, RIM] = ['#ecdcb8', '#4f7d3c', '#0b0910'].map((colour) => pixelOf(colour));

/** The minimap and the world map alike. */
export function paintMap(
  canvas: HTMLCanvasElement,
  { session, game }: Shell,
  { centre, unitsPerPixel, isDug, graves, isLabelled }: MapFrame,
): void {
  const { view } = session;
  const { generator } = view.terrain;
  const { width, height } = canvas;
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const image = pen.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const rockColours = new Map(view.catalog.content.materials.map(({ id, colour }) => [id, colour]));
  // Zoomed out, a pixel spans several tiles, and a tunnel between two samples would vanish.
  const samples = Math.ceil(unitsPerPixel / ROW_HEIGHT);
  for (let y = 0; y < height; y++) {
    const worldY = centre.y + (y - height / 2) * unitsPerPixel;
    const rock = pixelOf(
      rockColours.get(generator.bandAt(tileAtColumn(0, Math.round(worldY / ROW_HEIGHT))).material) ?? '#808080',
      0.45,
    );
    for (let x = 0; x < width; x++) {
      const worldX = centre.x + (x - width / 2) * unitsPerPixel;
      const tile = tileUnder(worldX, worldY);
      let isOpen = isDug(tile);
      if (samples > 1) isOpen ||= isDug(tile + 1) || isDug(tileUnder(worldX, worldY + ROW_HEIGHT));
      pixels[y * width + x] = !isInWorld(tile) ? RIM : isSurface(tile) ? GRASS : isOpen ? TUNNEL : rock;
    }
  }
  pen.putImageData(image, 0, 0);

  const spotOf = ({ x, y }: Point): [number, number] => [
    width / 2 + (x - centre.x) / unitsPerPixel,
    height / 2 + (y - centre.y) / unitsPerPixel,
  ];
  const write = (text: string, x: number, y: number): void => {
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  };
  const mark = (at: Point, shape: Shape | undefined, colour: string, label = ''): void => {
    const path = new Path2D(shape?.d ?? 'M6 12a6 6 0 1 1 0 .1z');
    const [x, y] = spotOf(at);
    pen.fillStyle = colour;
    pen.setTransform(0.7, 0, 0, 0.7, x - 8.4, y - 8.4);
    pen.stroke(path);
    pen.fill(path);
    pen.resetTransform();
    if (isLabelled) write(label, x + 11, y + (shape === GLYPHS.front ? 16 : shape === undefined ? -7 : 4));
  };
  Object.assign(pen, {
    strokeStyle: '#120d10',
    lineWidth: 3.5,
    lineJoin: 'round',
    font: '600 12px system-ui, sans-serif',
    fillStyle: '#d9cdbb',
  });
  for (const { name, firstRow, lastRow } of isLabelled ? generator.genesis.layers : []) {
    if (((lastRow - firstRow) * ROW_HEIGHT) / unitsPerPixel > 14)
      write(`${name} ${firstRow}`, 8, spotOf({ x: 0, y: firstRow * ROW_HEIGHT })[1] + 14);
  }
  mark(CAMP, GLYPHS.camp, '#f3e6c8', 'Camp');
  generator.level.hubs.forEach((hub, index) => {
    const isLit = view.lanterns[index] === Lantern.lit;
    const isHeart = index === generator.level.heart;
    const isKnown =
      view.lanterns[index] !== Lantern.sealed || (game.goal.type === 'lantern' && game.goal.hub === index);
    if (isKnown || isHeart)
      mark(
        hub,
        GLYPHS.lantern,
        isLit ? '#ffc247' : isHeart ? '#ff4f9a' : '#7f9fe8',
        isHeart ? 'The Heart' : isLit ? `Lantern ${index + 1}` : 'Dark',
      );
  });
  if (isLabelled) mark(centreOf(view.status.digFront), GLYPHS.front, '#ff8a3c', 'Dig Front');
  for (const { tile, name } of graves) mark(centreOf(tile), GLYPHS.grave, '#c9d6ff', name);
  for (const [player, { tile }] of game.effects.pings) mark(centreOf(tile), GLYPHS.ping, crewColour(player));
  for (const mate of view.crew.values())
    mark(mate, undefined, mate === view.me ? '#ffffff' : crewColour(mate.id), mate === view.me ? 'You' : mate.name);
}
