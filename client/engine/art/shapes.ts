import type { ORE_SHAPES } from '../../../shared/content/textures.ts';

/** An SVG path in a square of 24. With a `stroke` it is drawn as a line of that width, and else filled. */
export interface Shape {
  d: string;
  stroke?: number;
}

/** Each ore has the same outline in the rock, the bag and the goal, so that it is known without its colour. */
export const ORE_OUTLINES: Record<(typeof ORE_SHAPES)[number], Shape> = {
  lumps: { d: 'M4 9l3-4 5 1 1 4-3 3-5-1zM14 12l3-3 4 2v4l-4 2zM7 17l3-2 4 2-1 4H8z' },
  veins: { d: 'M4 17l5-3 2-5 5-1 3-3M11 10l3 5 5 2M9 14l1 6', stroke: 2.6 },
  flecks: {
    d: 'M5 8l3-2 1 3zM12 4l4 1-2 3zM17 10l4 1-3 3zM10 11l4 0-1 4zM4 14l4 0-2 4zM10 18l4-1-1 4zM16 16l3 1-2 3z',
  },
  bands: { d: 'M6 8l11-3M4 13.500l16-4M7 18.500l12-3', stroke: 2.8 },
  threads: { d: 'M7 4c-4 6 4 9 0 16M12 3c-4 7 4 11 0 18M17 4c-4 6 4 9 0 16', stroke: 1.6 },
  nuggets: { d: 'M4 10a4 3.500 0 1 1 0 .1zM13 9a3.200 3 0 1 1 0 .1zM9 17.500a4 3.200 0 1 1 0 .1z' },
  cubes: { d: 'M4 6h7v7H4zM14 8h6v6h-6zM8 15.500h5.500V21H8z' },
  shards: { d: 'M12 2l3 10-3 9-3-9zM3 8l5 6 1 6-4-5zM21 7l-2 8-4 5 1-7z' },
  gems: { d: 'M12 21L3.500 11 7 5l5 3 5-3 3.500 6z' },
  stars: { d: 'M11 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2zM19 3l1 2.500 2 .5-2 1-1 2-1-2-2-1 2-.5z' },
  rings: { d: 'M5 12a7 7 0 1 1 0 .1zM10.500 12a1.500 1.500 0 1 1 0 .1z', stroke: 2.4 },
};

/** The crack pattern of each stage, which is drawn on top of the earlier ones. */
export const CRACKS = [
  'M12 12l-3-3M12 12l4-1M12 12l-1 4',
  'M9 9l-1-3M16 11l3 2M11 16l-3 2',
  'M8 6l2-3M19 13l3-1M8 18l-1 3M9 9l-4 1M16 11l1-5',
  'M5 10l-3 3M17 6l3-1M11 16l5 2 1 3M19 13l-1 4M5 10l1 5 2 3M10 3l4 3 3 0',
];

export const GLYPHS = {
  pick: { d: 'M3 8c5-6 12-6 17 1l1 4c-3-4-5-5-7-6L7 22l-3-1.500L11.500 6C9 6 6 6.500 3 8z' },
  hand: { d: 'M7 21l-4-8 2-1 3 3V5h2v6h1V3h2v8h1V4h2v8h1V7h2v9l-2 5z' },
  rock: { d: 'M3 15l3-8 7-3 7 5 1 8-6 3H7z' },
  wood: { d: 'M3 16L16 4l5 5L8 21z' },
  camp: { d: 'M12 3l11 18h-8l-3-7-3 7H1z' },
  bag: { d: 'M8 3h8l-2 4c6 3 9 14 2 14H8C1 21 4 10 10 7z' },
  map: { d: 'M2 6l6-2v14l-6 2zM9 4l6 2v14l-6-2zM16 6l6-2v14l-6 2z' },
  crew: { d: 'M4 8a4 4 0 1 1 0 .1zM1 21c0-10 14-10 14 0zM14 9a3 3 0 1 1 0 .1zM17 21c0-3-1-5-2-7 5-2 8 2 8 7z' },
  chat: { d: 'M3 4h18v12H11l-6 5v-5H3z' },
  menu: { d: 'M4 6h16M4 12h16M4 18h16', stroke: 2.6 },
} satisfies Record<string, Shape>;
