import { z } from 'zod';
import { chance, count, entryId, idIn, list, name, rows, weight } from '../../content/fields.ts';

const lootSchema = list(
  z.strictObject({
    item: idIn('items').describe('What is found'),
    min: count.describe('The fewest of it'),
    max: count.describe('The most of it'),
    weight,
    ...rows,
  }),
  0,
  { keyedBy: 'item' },
);

const effect = z.enum(['loot', 'spring', 'gas', 'ambush']).describe('What opening it sets off, besides its loot');

const findSchema = z.strictObject({
  material: idIn('materials').describe('A material of the kind chest'),
  effect,
  rolls: z.int().min(1).max(20).describe('How many times it picks from its loot'),
  loot: lootSchema.optional().describe('What it holds. Without this, what chests hold'),
});

const pocketSchema = z.strictObject({
  id: entryId,
  name,
  effect,
  chance: chance.describe('The share of tiles that hide it'),
  fromRow: rows.fromRow,
  loot: lootSchema.default([]).describe('One of these is picked'),
});

export const discoveriesSchema = z.strictObject({
  pockets: list(pocketSchema).describe('What a dug tile can hide'),
  finds: list(findSchema, 0, { keyedBy: 'material' })
    .default([])
    .describe('The kinds of chest that are more than a chest'),
  chestRolls: z.int().min(1).max(10).describe('How many times a chest picks from chestLoot'),
  chestLoot: lootSchema.describe('What chests hold'),
});

export type Loot = z.infer<typeof lootSchema>;
export type Pocket = z.infer<typeof pocketSchema>;
