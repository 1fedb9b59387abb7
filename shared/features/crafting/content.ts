import { z } from 'zod';
import { cost, count, entryId, factor, idIn, seconds } from '../../content/fields.ts';

export const recipeSchema = z.strictObject({
  id: entryId,
  makes: idIn('items', 'tools').describe('An item or a tool'),
  count: count.default(1).describe('How many it makes'),
  cost: cost.describe('What it uses up'),
  anywhere: z.boolean().default(false).describe('Whether it can be crafted away from camp and lit caverns'),
});

export type Recipe = z.infer<typeof recipeSchema>;

export const craftingSchema = z.strictObject({
  pickCrewGrowth: factor.optional().describe('Has no effect: a pick has one price, whoever is online'),
  pickShareWithoutLodes: factor.describe(
    "The share of a pick's ore that it costs in a world from 0.1.0, which has no lodes",
  ),
  pickMendSeconds: seconds.describe('How long a worn-out pick takes to mend at camp or in a lit cavern'),
});
