// The colours and decoration of each band, which is one layer of the world's rock.

import type { Shape } from './shapes.ts';

/** What is drawn on a tile's top or on its floor: in shadow, in highlight, and in a colour that glows. */
export interface Etching {
  dark?: Shape;
  light?: Shape;
  glow?: Shape;
}

/** A band's colours and decoration. Colours are 0xRRGGBB. */
export interface BandLook {
  /** The ambient light, where no lamp shines. */
  air: number;
  floor: number;
  /** The colour in which the band's etchings, growth and motes glow. */
  glow: number;
  /** The etchings for rock. Each tile takes one at random, with a random rotation. */
  rocks: Etching[];
  floors: Etching[];
  growth: 'toadstools' | 'ferns' | 'reeds' | 'quartz' | 'vents' | 'blades';
  /** How the specks in its air move, in world units a second. */
  motes: { rise: number; drift: number; size: number };
}

const line = (d: string, stroke = 1): Shape => ({ d, stroke });
const BARE: Etching = {};

export const BAND_LOOKS = {
  soil: {
    air: 0x5a4c50,
    floor: 0x8a6a48,
    glow: 0xc8e070,
    rocks: [{ light: line('M5 9c4 0 5 4 9 4s3 4 5 4M11 12l-1 5') }, { dark: line('M7 8h.1M15 10h.1M10 16h.1', 2.4) }],
    floors: [BARE, { dark: line('M6 12h.1M15 7h.1M14 17h.1', 2) }],
    growth: 'toadstools',
    motes: { rise: -6, drift: 3, size: 2 },
  },
  clay: {
    air: 0x705850,
    floor: 0xc8a890,
    glow: 0x58e0c0,
    rocks: [
      { light: line('M5 10c4-4 10-4 14 0', 1.6), dark: line('M5 15c4-3 10-3 14 0', 0.8) },
      { light: line('M7 15c3 2 7 2 10-1', 1.6) },
      { dark: line('M12 12c2 0 2 3-.5 3-4 0-4-6 .5-6 6 0 6 9-.5 9', 0.8) },
      BARE,
    ],
    floors: [{ dark: line('M12 11L0 12M12 11l3-5 3-4M12 11l2 6 4 5', 0.6) }, BARE],
    growth: 'toadstools',
    motes: { rise: -5, drift: 4, size: 2.2 },
  },
  stone: {
    air: 0x465c50,
    floor: 0x74b0b0,
    glow: 0x6cd070,
    rocks: [
      { dark: line('M1 12h9l4-5 4-4M10 12l4 6 3 3'), light: { d: 'M4 7l7-4 2 3-4 4H4z' } },
      { dark: line('M6 3l4 8h13M10 11l-4 10'), light: { d: 'M12 13h8v4l-8 4-3-1z' } },
      { dark: line('M3 8l9 5 10-2M12 13v10'), light: { d: 'M5 6l7-3 8 5-8 2z' } },
      { dark: line('M2 15l8-3 5-9') },
      { dark: line('M3 16l8-3 9 4'), glow: line('M7 7h3M12 5h.1M14 8h.1M9 10h.1', 2.2) },
    ],
    floors: [
      { light: { d: 'M5 7l7-2 2 6-7 2zM11 15l7-2 1 5-6 2z' } },
      { glow: line('M8 9h.1M11 7h.1M15 15h.1', 1.6) },
      BARE,
    ],
    growth: 'ferns',
    motes: { rise: 3, drift: 12, size: 2.8 },
  },
  slate: {
    air: 0x40608c,
    floor: 0x90a8ec,
    glow: 0x58c4f0,
    rocks: [{ light: { d: 'M4 8l9-4 6 4-9 4z' }, dark: line('M4 9l6 4 9-4M7 17l5 2 6-3', 0.8) }],
    floors: [
      { dark: { d: 'M3 12c0-7 9-8 14-5s4 10-3 11S3 17 3 12z' }, glow: line('M7 11c1-3 5-3 7-2M12 15h3', 0.9) },
      { light: line('M5 9h9M9 15h10') },
      BARE,
      BARE,
    ],
    growth: 'reeds',
    motes: { rise: -120, drift: 0, size: 2.2 },
  },
  granite: {
    air: 0x7c6874,
    floor: 0xa8acd0,
    glow: 0xff9cd0,
    rocks: [
      { dark: line('M6 8h1M14 5v1M17 13h1M9 17v1M12 11h.1', 1.8), light: line('M10 6h.1M5 13h1M14 17h1M18 8h.1', 2.4) },
      { dark: line('M8 6h.1M5 14h1M16 17h.1', 2), light: { d: 'M11 8l6 1-1 5-6-1z' } },
    ],
    floors: [
      { dark: line('M4 10c5-3 10 2 16-1M5 16c5-3 9 2 14-1', 0.5) },
      { glow: line('M9 9h.1M16 14h.1', 1.3) },
      BARE,
    ],
    growth: 'quartz',
    motes: { rise: -10, drift: 40, size: 2 },
  },
  basalt: {
    air: 0x686c84,
    floor: 0x8890c0,
    // Brimstone burns blue, which leaves red to the warnings.
    glow: 0x6c8cff,
    rocks: [
      { light: { d: 'M12 3l7.800 4.500v9L12 21l-7.800-4.500v-9z' } },
      { dark: line('M12 5l6 3.500v7L12 19l-6-3.500v-7z', 1.2) },
      { light: { d: 'M12 5l6 3.500v7L12 19l-6-3.500v-7z' }, glow: line('M1.500 7v11l9 5.500', 1.1) },
    ],
    floors: [
      { dark: line('M0 12l7-2 5 3 3-6 3-5M12 13l3 4 3 5', 1.1) },
      { dark: line('M0 12l6 2 6-3 6 2 6-1', 0.8), glow: line('M6 14l6-3', 0.8) },
      BARE,
    ],
    growth: 'vents',
    motes: { rise: 42, drift: 10, size: 3 },
  },
  obsidian: {
    air: 0x5c4878,
    floor: 0x9078f0,
    glow: 0xe070ff,
    rocks: [
      { light: { d: 'M9 10L12-1l11 6z' }, dark: { d: 'M9 10l14 9-11 6zM9 10L1 19V6z' } },
      { light: { d: 'M14 14L1 6v12z' }, dark: { d: 'M14 14L12-1l11 7z' }, glow: line('M14 14L3 7', 0.6) },
    ],
    floors: [{ dark: { d: 'M3 9l12-4-5 13z' } }, { glow: { d: 'M12 8l1 3 3 1-3 1-1 3-1-3-3-1 3-1z' } }, BARE, BARE],
    growth: 'blades',
    motes: { rise: 9, drift: -7, size: 3.2 },
  },
} satisfies Record<string, BandLook>;

/**
 * A band's look is chosen by its first texture, which lets a mod's band choose one too. An unknown texture looks like
 * soil.
 */
export function lookOfBand({ textures: [first] }: { textures: readonly string[] }): BandLook {
  return Object.hasOwn(BAND_LOOKS, first) ? BAND_LOOKS[first as keyof typeof BAND_LOOKS] : BAND_LOOKS.soil;
}

export const PILLAR_TOP: Etching = { light: line('M4 12a8 8 0 1 1 0 .1z', 2), dark: line('M8 12a4 4 0 1 1 0 .1z') };
/** The mark on rock that hints at a sealed hollow behind it. */
export const DIMPLE: Etching = { dark: { d: 'M9 12a3 3 0 1 1 0 .1z' } };
/** The mark of a grain. It runs east and west, and is rotated to match the tile's grain. */
export const GRAIN: Etching = {
  dark: line('M-2 5.500h28M-2 12h28M-2 18.500h28', 1.3),
  light: line('M-2 7.200h28M-2 13.700h28M-2 20.200h28', 1.6),
};
