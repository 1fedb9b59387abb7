import { z } from 'zod';
import { twistSchema } from '../features/twists/content.ts';
import { ROCK_ROWS, ROW_HEIGHT, TILE_SIZE, WORLD_COLUMNS } from '../hex/tile.ts';
import { chance, colour, entryId, health, id, idIn, list, name, row, seconds, tier, weight } from './fields.ts';
import { ORE_SHAPES, TEXTURES } from './textures.ts';

const texture = z.enum(TEXTURES);
const channels = z.tuple([texture, texture, texture, texture]);

export const materialSchema = z.strictObject({
  id: entryId,
  name,
  kind: z
    .enum(['rock', 'ore', 'chest', 'tree', 'boulder', 'fissure', 'seam'])
    .describe(
      "How it is drawn and dug. Ore pays more in a cut, a chest holds loot, and the last two are twists' veins",
    ),
  tier: tier.describe("Its hardness, against a pick's or an excavator's maxTier"),
  hp: health.describe('The steps in which a half-dug tile keeps its damage. It does not change the time to dig'),
  digSeconds: seconds.describe('The time to dig it with a tool of speed 1'),
  durabilityCost: z.int().min(0).max(1000).describe('The wear on a pick for each tile'),
  item: idIn('items').optional().describe('What it yields'),
  yieldWeights: list(z.number().min(0).max(1e6), 1)
    .optional()
    .describe('The weights of yielding 1, 2, 3 and so on. Without them it yields 1'),
  colour: colour.describe('Its colour in the rock and on the map'),
  shape: z.enum(ORE_SHAPES).optional().describe('The pattern that sets an ore apart without its colour'),
  sound: z.enum(['earth', 'stone', 'metal', 'glass', 'wood']).describe('What striking it sounds like'),
});

const inclusionSchema = z.strictObject({
  material: idIn('materials').describe('What is scattered'),
  chance: chance.describe("Its share of the band's tiles"),
});

const lodeSchema = z.strictObject({ material: idIn('materials').describe('Its ore'), weight });

export const bandSchema = z.strictObject({
  id: entryId,
  name,
  firstRow: row.describe('Its top row, just below the band above'),
  lastRow: row.describe('Its bottom row'),
  material: idIn('materials').describe('Its plain rock'),
  blendDepth: row.default(0).describe('How many of its last rows are mixed with the band below'),
  byHand: z.boolean().default(false).describe('Whether bare hands dig its tiles'),
  inclusions: list(inclusionSchema, 0, { keyedBy: 'material' })
    .default([])
    .describe('The ores and chests that are scattered through it'),
  lodes: list(lodeSchema, 0, { keyedBy: 'material' })
    .default([])
    .describe('The ores of its lodes, which have 3 to 7 tiles. There is about one for every 120 tiles'),
  twist: twistSchema.optional().describe('The one rule that sets it apart'),
  textures: channels.describe('The four textures that are blended on its floor'),
});

export const exoticSchema = z.strictObject({
  material: idIn('materials').describe('The ore'),
  fromRow: row.describe('The first row in which it appears'),
  chancePerRitual: chance.describe('The share of plain rock that each ritual turns into it'),
  maxChance: chance.describe('The share at which further rituals add no more'),
  lodesPerRitual: chance.default(0).describe('The share of lodes that each ritual turns into it, up to a quarter'),
});

export const surfaceSchema = z.strictObject({
  road: channels.describe('The four textures that are blended on roads'),
  open: channels.describe('The four textures that are blended on the meadow'),
});

const hubRadius = z
  .number()
  .min(3 * TILE_SIZE)
  .max(40 * TILE_SIZE);
const spokeWidth = z
  .number()
  .min(2 * TILE_SIZE)
  .max(12 * TILE_SIZE);
const structure = {
  pathableWilds: z.boolean().default(true).describe('Off: caverns and galleries are solid and have to be dug out'),
  pillars: z.int().min(0).max(3).default(0).describe('How many pillars on thin necks stand in a cavern that has room'),
  spokeWidthMin: spokeWidth.describe('The narrowest gallery, in units of which a tile has 32'),
  spokeWidthMax: spokeWidth.describe('The widest gallery, in units of which a tile has 32'),
  spokeWidth: chance.describe('The width of every gallery, from spokeWidthMin at 0 to spokeWidthMax at 1'),
  plugThickness: z
    .number()
    .min(2 * TILE_SIZE)
    .max(20 * TILE_SIZE)
    .describe('The rock across each gallery, in units of which a tile has 32'),
};
const worldHalfWidth = (WORLD_COLUMNS / 2) * TILE_SIZE;

const hubSchema = z.strictObject({
  id: id.describe('What spokes know it by'),
  x: z.number().min(-worldHalfWidth).max(worldHalfWidth).describe('Its centre, right of the camp: 32 to a column'),
  y: z
    .number()
    .min(0)
    .max(ROCK_ROWS * ROW_HEIGHT)
    .describe('Its centre, below the top of the rock: about 27.7 to a row'),
  r: hubRadius.describe('Its radius, in units of which a tile has 32'),
});

export const levelSchema = z.discriminatedUnion('mode', [
  z.strictObject({
    mode: z.literal('precomputed').describe("Caverns are placed by the world's seed"),
    ...structure,
    gridRadius: z.int().min(2).max(32).describe('Chunks each way from the spawn that hold every cavern'),
    hubRadiusMin: hubRadius.describe('The radius of the smallest cavern, in units of which a tile has 32'),
    hubRadiusMax: hubRadius.describe('The radius of the largest cavern, in units of which a tile has 32'),
    heartRadius: hubRadius.describe("The radius of the Heart's cavern, in units of which a tile has 32"),
    spreadColumns: z.int().min(0).max(1000).describe('How far to either side of the camp a cavern can lie'),
    hubsPerBand: z.record(idIn('layers'), z.int().min(0).max(100)).describe('How many caverns each band has'),
  }),
  z.strictObject({
    mode: z.literal('scripted').describe('Caverns are placed by hand'),
    ...structure,
    hubs: list(hubSchema, 1).describe('The caverns. The deepest is the Heart'),
    spokes: list(z.tuple([id, id])).describe('The galleries, each as the ids of the two hubs that it joins'),
  }),
]);

export type Material = z.infer<typeof materialSchema>;
export type Band = z.infer<typeof bandSchema>;
export type Exotic = z.infer<typeof exoticSchema>;
export type LevelPlan = z.infer<typeof levelSchema>;
