/** The ground textures that the client can paint. Content names them, so a wrong name is refused at load. */
export const TEXTURES = [
  'grass',
  'moss',
  'cobble',
  'gravel',
  'soil',
  'clay',
  'stone',
  'slate',
  'granite',
  'basalt',
  'obsidian',
  'embers',
] as const;

/** The shapes that set an ore apart without its colour. */
export const ORE_SHAPES = [
  'lumps',
  'veins',
  'flecks',
  'bands',
  'threads',
  'nuggets',
  'cubes',
  'shards',
  'gems',
  'stars',
  'rings',
] as const;
