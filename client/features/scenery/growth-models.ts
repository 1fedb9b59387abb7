import type { BandLook } from '../../engine/art/bands.ts';
import type { Model, Part } from '../../engine/models/model.ts';
import { around, WHITE, withoutOutline } from '../../engine/models/model-kit.ts';

const GLOWING = { colour: WHITE, tinted: true, glows: true };
const SWAY = { x: 0, y: 0, stride: 0.1 };

/** A ring of parts that lean outward, each taller than the last. */
const clump = (count: number, part: Omit<Part, 'at' | 'size'>, width: number, height: number, lean: number): Part[] =>
  around(count, (x, z, index) => {
    const tall = height * (0.6 + (0.4 * index) / (count - 1));
    const out = 2 + (tall / 2) * Math.sin(lean);
    return { ...part, at: [x * out, tall * 0.4, z * out], size: [width, tall, width], turn: [z * lean, 0, -x * lean] };
  });

/** What grows in each band. The glowing parts take the figure's colour, which is dull until a lantern wakes them. */
export const GROWTH: Record<BandLook['growth'], Model> = {
  toadstools: [
    ...around(3, (x, z, index) => ({
      solid: 'spike',
      colour: 0xf0e0c0,
      at: [x * 5, 3, z * 5],
      size: [3, 8 + index * 6, 3],
    })),
    ...around(3, (x, z, index) => ({
      ...GLOWING,
      solid: 'cone',
      at: [x * 5, 6 + index * 3, z * 5],
      size: [7 + index * 2, 4, 7 + index * 2],
    })),
  ],
  ferns: withoutOutline([
    ...clump(5, { solid: 'gem', colour: 0x2f8a68, hinge: SWAY }, 5, 20, 0.9),
    { ...GLOWING, solid: 'gem', at: [0, 9, 0], size: [5, 10, 5] },
  ]),
  reeds: withoutOutline([
    ...clump(3, { solid: 'spike', colour: 0x5f9aa8, hinge: SWAY }, 2.4, 24, 0.15),
    ...around(3, (x, z, index) => ({ ...GLOWING, solid: 'gem', at: [x * 5, 13 + index * 4, z * 5], size: [4, 7, 4] })),
  ]),
  quartz: [
    ...clump(3, { solid: 'gem', colour: 0xe8b8c8 }, 7, 16, 0.7),
    { ...GLOWING, solid: 'gem', at: [0, 8, 0], size: [7, 22, 7] },
  ],
  vents: [
    { solid: 'taper', colour: 0x3c3438, at: [0, 4, 0], size: [14, 10, 14] },
    { ...GLOWING, solid: 'gem', at: [0, 11, 0], size: [8, 12, 8], hinge: { x: 0, y: 9, stride: 0.15 } },
  ],
  blades: withoutOutline([
    ...clump(3, { solid: 'spike', colour: 0x2c2044 }, 6, 24, 0.45),
    { ...GLOWING, solid: 'gem', at: [0, 17, 0], size: [5, 13, 5] },
  ]),
};

/** A spire for the top of a pillar, tinted like the rock. */
export const SPIRE: Model = [
  { solid: 'taper', colour: WHITE, tinted: true, at: [0, 4, 0], size: [20, 9, 20] },
  { solid: 'cone', colour: WHITE, tinted: true, at: [0, 18, 0], size: [14, 22, 14] },
];
