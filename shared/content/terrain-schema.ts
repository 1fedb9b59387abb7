import { z } from 'zod';
import { ROCK_ROWS, ROW_HEIGHT, TILE_SIZE, WORLD_COLUMNS } from '../hex/tile.ts';
import { chance, colour, health, id, list, name, row, seconds, tier } from './fields.ts';
import { ORE_SHAPES, TEXTURES } from './textures.ts';

const texture = z.enum(TEXTURES);
const channels = z.tuple([texture, texture, texture, texture]);

export const materialSchema = z.strictObject({
  id,
  name,
  kind: z.enum(['rock', 'ore', 'chest', 'tree', 'boulder']),
  tier,
  hp: health,
  digSeconds: seconds.describe('With a tool of speed 1'),
  durabilityCost: z.int().min(0).max(1000),
  item: id.optional().describe('What it yields'),
  yieldWeights: list(z.number().min(0).max(1e6), 1).optional().describe('Entry i is the weight of i + 1 units'),
  colour,
  shape: z.enum(ORE_SHAPES).optional(),
  sound: z.enum(['earth', 'stone', 'metal', 'glass', 'wood']),
});

export const bandSchema = z.strictObject({
  id,
  name,
  firstRow: row,
  lastRow: row,
  material: id,
  blendDepth: row.default(0),
  byHand: z.boolean().default(false).describe('Whether bare hands dig its tiles'),
  inclusions: list(z.strictObject({ material: id, chance })).default([]),
  textures: channels,
});

export const exoticSchema = z.strictObject({ material: id, fromRow: row, chancePerRitual: chance, maxChance: chance });

export const surfaceSchema = z.strictObject({ road: channels, open: channels });

const hubRadius = z
  .number()
  .min(3 * TILE_SIZE)
  .max(40 * TILE_SIZE);
const spokeWidth = z
  .number()
  .min(2 * TILE_SIZE)
  .max(12 * TILE_SIZE);
const structure = {
  pathableWilds: z.boolean().default(true).describe('Off: hubs and spokes are solid and have to be dug out'),
  spokeWidthMin: spokeWidth,
  spokeWidthMax: spokeWidth,
  spokeWidth: chance.describe('From spokeWidthMin at 0 to spokeWidthMax at 1'),
  plugThickness: z
    .number()
    .min(2 * TILE_SIZE)
    .max(20 * TILE_SIZE),
};
const worldHalfWidth = (WORLD_COLUMNS / 2) * TILE_SIZE;

export const levelSchema = z.discriminatedUnion('mode', [
  z.strictObject({
    mode: z.literal('precomputed'),
    ...structure,
    gridRadius: z.int().min(2).max(32).describe('Chunks each way from the spawn that hold every hub'),
    hubRadiusMin: hubRadius,
    hubRadiusMax: hubRadius,
    heartRadius: hubRadius,
    spreadColumns: z.int().min(0).max(1000).describe('How far to either side of the camp a hub can lie'),
    hubsPerBand: z.record(id, z.int().min(0).max(100)),
  }),
  z.strictObject({
    mode: z.literal('scripted'),
    ...structure,
    hubs: list(
      z.strictObject({
        id,
        x: z.number().min(-worldHalfWidth).max(worldHalfWidth),
        y: z
          .number()
          .min(0)
          .max(ROCK_ROWS * ROW_HEIGHT),
        r: hubRadius,
      }),
      1,
    ),
    spokes: list(z.tuple([id, id])),
  }),
]);

export type Material = z.infer<typeof materialSchema>;
export type Band = z.infer<typeof bandSchema>;
export type Exotic = z.infer<typeof exoticSchema>;
export type LevelPlan = z.infer<typeof levelSchema>;
