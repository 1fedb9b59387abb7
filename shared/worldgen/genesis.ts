import type { Content } from '../content/schema.ts';
import type { Band, Exotic, LevelPlan } from '../content/terrain-schema.ts';

/** Raise this when the same genesis would give other terrain, and keep the old generator for the worlds that name it. */
export const GENERATOR_VERSION = 1;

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
