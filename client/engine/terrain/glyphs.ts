import { DataTexture, LinearFilter } from 'three';
import { ORE_SHAPES } from '../../../shared/content/textures.ts';
import { BAND_LOOKS, DIMPLE, type Etching, GRAIN, PILLAR_TOP } from '../art/bands.ts';
import { CRACKS, ORE_OUTLINES, type Shape } from '../art/shapes.ts';

/*
 * All that is drawn on a tile is a glyph in one atlas of 16 by 16. In an etching, red glows, green is shadow and blue
 * is highlight. In a deposit, red is its body, green its dark rim and blue its bright one.
 */

const GLYPH_PIXELS = 64;
/** A glyph's square in the units of its paths, and the share of it that a tile spans from corner to corner. */
const GLYPH_UNITS = 28;
export const TILE_SHARE = 0.95;
const RADIUS = (GLYPH_UNITS * TILE_SHARE) / 2;

const ROCKS = [DIMPLE, PILLAR_TOP, ...Object.values(BAND_LOOKS).flatMap((look): Etching[] => look.rocks)];
const FLOORS = [...new Set(Object.values(BAND_LOOKS).flatMap((look): Etching[] => look.floors))];

/** Glyph 0 is blank. */
export const FIRST_CRACK = 1;
const FIRST_ORE = FIRST_CRACK + CRACKS.length;
const FIRST_ROCK = FIRST_ORE + ORE_SHAPES.length;
const FIRST_FLOOR = FIRST_ROCK + ROCKS.length;
export const GRAIN_GLYPH = FIRST_FLOOR + FLOORS.length;

/** Each kind of deposit has 64 glyphs, from glyph 64 on: one for each set of sides on which the deposit continues. */
const DEPOSITS = ['ore', 'fissure', 'seam'] as const;

export const oreGlyph = (shape: (typeof ORE_SHAPES)[number]): number => FIRST_ORE + ORE_SHAPES.indexOf(shape);
export const rockGlyph = (etching: Etching): number => FIRST_ROCK + ROCKS.indexOf(etching);
export const floorGlyph = (etching: Etching): number => FIRST_FLOOR + FLOORS.indexOf(etching);

/** `joinedSides` has a bit for each side. Zero for a kind of material that is no deposit. */
export function depositGlyph(kind: string, joinedSides: number): number {
  const index = (DEPOSITS as readonly string[]).indexOf(kind);
  return index < 0 ? 0 : 64 * (index + 1) + joinedSides;
}

type Stroke = [colour: string, shape: Shape | undefined];

/** A point so far toward a side, where 1 is the tile's edge, and so far to the right of that line. */
function toward(side: number, share: number, aside = 0): string {
  const [cos, sin] = [Math.cos((side * Math.PI) / 3), Math.sin((side * Math.PI) / 3)];
  const along = share * RADIUS * 0.866;
  return `${12 + cos * along - sin * aside} ${12 + sin * along + cos * aside}`;
}

const SIDES = [0, 1, 2, 3, 4, 5];
const edgeOf = (side: number): string => `M${toward(side, 1, -RADIUS / 2)}L${toward(side, 1, RADIUS / 2)}`;

/** A vein that is joined to nothing still runs some way. */
function armsOf(joined: number[], arm: (side: number) => string): string {
  return (joined.length === 0 ? [0, 3] : joined).map((side) => `M12 12${arm(side)}`).join('');
}

const DEPOSIT_STROKES: Record<(typeof DEPOSITS)[number], (joined: number[]) => Stroke[]> = {
  ore(joined) {
    const d = SIDES.map((side) => (joined.includes(side) ? '' : edgeOf(side))).join('');
    return [
      ['#f00', { d: 'M-2-2h28v28H-2z' }],
      ['#00f', { d, stroke: 6 }],
      ['#0f0', { d, stroke: 3 }],
    ];
  },
  fissure(joined) {
    const d = armsOf(
      joined,
      (side) => `L${toward(side, 0.3, 2.6)} ${toward(side, 0.7, -2.4)} ${toward(side, 1.3, 2.4)}`,
    );
    return [
      ['#00f', { d, stroke: 8.5 }],
      ['#0f0', { d, stroke: 5.5 }],
    ];
  },
  seam(joined) {
    const d = armsOf(
      joined,
      (side) => `L${toward(side, 0.45, -2.6)} ${toward(side, 0.75, 1.6)} ${toward(side, 1.3, -1.9)}`,
    );
    const splinters = armsOf(
      joined,
      (side) => `M${toward(side, 0.45, -2.6)}L${toward(side, 0.4, -6)} ${toward(side, 0.62, -9)}`,
    );
    return [
      ['#0f0', { d, stroke: 7.5 }],
      ['#0f0', { d: splinters, stroke: 2.6 }],
      ['#f00', { d, stroke: 4.6 }],
      ['#f00', { d: splinters, stroke: 1.2 }],
      ['#00f', { d, stroke: 1.7 }],
    ];
  },
};

const etched = ({ dark, light, glow }: Etching): Stroke[] => [
  ['#00f', light],
  ['#0f0', dark],
  ['#f00', glow],
];

/** The shape in red, with a green rim round it. */
const rimmed = (shape: Shape, rim: number): Stroke[] => [
  ['#0f0', { d: shape.d, stroke: (shape.stroke ?? 0) + rim }],
  ['#f00', shape],
];

export function paintGlyphs(): DataTexture {
  const size = 16 * GLYPH_PIXELS;
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.fillRect(0, 0, size, size);
  const paint = (glyph: number, strokes: Stroke[]): void => {
    const scale = GLYPH_PIXELS / GLYPH_UNITS;
    pen.save();
    pen.translate((glyph % 16) * GLYPH_PIXELS, (glyph >> 4) * GLYPH_PIXELS);
    pen.transform(scale, 0, 0, scale, 2 * scale, 2 * scale);
    pen.clip(new Path2D('M-2-2h28v28H-2z'));
    for (const [colour, shape] of strokes) {
      if (shape === undefined) continue;
      Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineCap: 'round', lineJoin: 'round' });
      if (shape.stroke === undefined) pen.fill(new Path2D(shape.d));
      else Object.assign(pen, { lineWidth: shape.stroke }).stroke(new Path2D(shape.d));
    }
    pen.restore();
  };
  const joints = (colour: string): Stroke => [colour, { d: SIDES.map(edgeOf).join(''), stroke: 1.8 }];
  for (const stage of CRACKS.keys())
    paint(FIRST_CRACK + stage, rimmed({ d: CRACKS.slice(0, stage + 1).join(''), stroke: 1 + stage * 0.15 }, 1));
  for (const shape of ORE_SHAPES) paint(oreGlyph(shape), rimmed(ORE_OUTLINES[shape], 1.6));
  for (const rock of ROCKS) paint(rockGlyph(rock), [joints('#0b0'), ...etched(rock)]);
  for (const floor of FLOORS) paint(floorGlyph(floor), etched(floor));
  paint(GRAIN_GLYPH, [joints('#060'), ...etched(GRAIN)]);
  for (const kind of DEPOSITS) {
    for (let bits = 0; bits < 64; bits++)
      paint(depositGlyph(kind, bits), DEPOSIT_STROKES[kind](SIDES.filter((side) => (bits >> side) & 1)));
  }
  return Object.assign(new DataTexture(new Uint8Array(pen.getImageData(0, 0, size, size).data.buffer), size, size), {
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}
