import { z } from 'zod';
import { balanceSchema } from './balance-schema.ts';
import { list } from './fields.ts';
import {
  discoveriesSchema,
  enemySchema,
  itemSchema,
  lanternsSchema,
  recipeSchema,
  toolSchema,
  zonesSchema,
} from './play-schema.ts';
import { bandSchema, exoticSchema, levelSchema, materialSchema, surfaceSchema } from './terrain-schema.ts';

/** Each key is one data file: `layers` is `layers.json`. */
export const contentSchema = z.strictObject({
  materials: list(materialSchema, 1),
  layers: list(bandSchema, 1),
  exotics: list(exoticSchema),
  level: levelSchema,
  surface: surfaceSchema,
  items: list(itemSchema),
  tools: list(toolSchema, 1),
  recipes: list(recipeSchema),
  enemies: list(enemySchema),
  zones: zonesSchema,
  lanterns: lanternsSchema,
  discoveries: discoveriesSchema,
  balance: balanceSchema,
});

/** All of a game's data, as plain JSON. */
export type Content = z.infer<typeof contentSchema>;
