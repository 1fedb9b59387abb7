import type { Content } from '../content/schema.ts';
import type { Band, Exotic, LevelPlan } from '../content/terrain-schema.ts';

/**
 * Raise this when a genesis can ask for terrain that older programs would not make. Version 2 adds lodes, twists and
 * pillars. A genesis of version 1 names none of them, and so gives the terrain that it always gave.
 */
export const GENERATOR_VERSION = 2;

/** All that decides a world's terrain. It is stored with the world, so no upgrade or content edit moves a tile. */
export interface Genesis {
  generator: number;
  seed: number;
  materialIds: string[];
  layers: Band[];
  level: LevelPlan;
  exotics: Exotic[];
}

export function createGenesis(content: Content, seed: number): Genesis {
  return {
    generator: GENERATOR_VERSION,
    seed,
    materialIds: content.materials.map((material) => material.id),
    layers: content.layers,
    level: content.level,
    exotics: content.exotics,
  };
}
