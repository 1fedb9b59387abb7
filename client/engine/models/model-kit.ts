import type { Part } from './model.ts';

/** Greys for tinted parts, which take the figure's own colour. */
export const WHITE = 0xffffff;
export const SHADE = 0xa8a8a8;
export const DARK = 0x5c5c5c;

export const WOOD = 0x9a6a3a;
export const DARK_WOOD = 0x5e3f26;
export const STONE = 0x9a9a96;
export const IRON = 0x45454f;
export const BRASS = 0xd9a441;
export const FIRELIGHT = 0xffb060;

/** A quarter of a turn, in radians. */
export const QUARTER = Math.PI / 2;

export const withoutOutline = (parts: Part[]): Part[] => parts.map((part) => ({ ...part, outlined: false }));

/** Parts in a circle. `make` is given each one's place on a circle of radius 1. */
export const around = (count: number, make: (x: number, z: number, index: number) => Part): Part[] =>
  Array.from({ length: count }, (_, index) =>
    make(Math.cos((index * 2 * Math.PI) / count), Math.sin((index * 2 * Math.PI) / count), index),
  );

export const flame = (y: number, size: number): Part[] => [
  {
    solid: 'gem',
    colour: 0xff7a2a,
    glows: true,
    at: [0, y + size * 0.5, 0],
    size: [size, size * 1.7, size],
    hinge: { x: 0, y, stride: 0.2 },
  },
  {
    solid: 'gem',
    colour: 0xffe9a0,
    glows: true,
    at: [0, y + size * 0.45, size * 0.3],
    size: [size * 0.6, size, size * 0.6],
    hinge: { x: 0, y, stride: -0.25 },
  },
];
