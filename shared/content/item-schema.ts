import { z } from 'zod';
import { excavatorUseSchema } from '../features/excavator/content.ts';
import { foodUseSchema } from '../features/health/content.ts';
import { rangedUseSchema } from '../features/shots/content.ts';
import { torchUseSchema } from '../features/torches/content.ts';
import { rootUseSchema, wallUseSchema } from '../features/walls/content.ts';
import { colour, entryId, name } from './fields.ts';

/** One schema for each kind of thing that an item can do. */
const useSchema = z.discriminatedUnion('kind', [
  foodUseSchema,
  torchUseSchema,
  wallUseSchema,
  rootUseSchema,
  excavatorUseSchema,
  rangedUseSchema,
]);

export const itemSchema = z.strictObject({
  id: entryId,
  name,
  colour: colour.describe('The colour of its icon'),
  plentiful: z.boolean().default(false).describe('Whether it is too common for a message each time that it is dug'),
  use: useSchema.optional().describe('What it does. Without a use it is a material for recipes'),
});

export type Item = z.infer<typeof itemSchema>;
