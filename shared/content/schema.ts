import { z } from 'zod';
import { charmSchema } from '../features/charms/content.ts';
import { recipeSchema } from '../features/crafting/content.ts';
import { curseSchema } from '../features/curses/content.ts';
import { toolSchema } from '../features/digging/content.ts';
import { discoveriesSchema } from '../features/discoveries/content.ts';
import { enemySchema, zonesSchema } from '../features/enemies/content.ts';
import { lanternsSchema } from '../features/lanterns/content.ts';
import { balanceSchema } from './balance-schema.ts';
import { list } from './fields.ts';
import { itemSchema } from './item-schema.ts';
import { bandSchema, exoticSchema, levelSchema, materialSchema, surfaceSchema } from './terrain-schema.ts';

/** Each key is one data file: `layers` is `layers.json`. */
export const contentSchema = z.strictObject({
  materials: list(materialSchema, 1).describe('What tiles are made of'),
  layers: list(bandSchema, 1, { orderedBy: 'firstRow' }).describe('The bands of rock, which cover every row once'),
  exotics: list(exoticSchema, 0, { keyedBy: 'material' }).describe('The ores that rituals add'),
  level: levelSchema.describe('The caverns (hubs) and the galleries (spokes) between them'),
  surface: surfaceSchema.describe('The ground around the camp'),
  items: list(itemSchema).describe('What goes in a bag'),
  tools: list(toolSchema, 1).describe('The picks'),
  recipes: list(recipeSchema).describe('What can be crafted'),
  enemies: list(enemySchema).describe('The kinds of enemy'),
  zones: zonesSchema.describe('What spawns where'),
  lanterns: lanternsSchema.describe('What lighting a cavern takes and gives'),
  discoveries: discoveriesSchema.describe('Hidden pockets and chests'),
  charms: list(charmSchema).describe('What lit lanterns offer'),
  curses: list(curseSchema).describe('The changed rules that wins open for the next world, in order'),
  balance: balanceSchema.describe('Speeds, times and difficulty'),
});

/** All of a game's data, as plain JSON. */
export type Content = z.infer<typeof contentSchema>;
