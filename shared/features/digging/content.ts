import { z } from 'zod';
import { colour, cost, count, entryId, health, idIn, list, name, tier } from '../../content/fields.ts';

export const toolSchema = z.strictObject({
  id: entryId,
  name,
  tier: tier.describe('Its rank among the picks. A player digs with the highest that is not worn out'),
  maxTier: tier.describe('A material one tier above this costs extra wear'),
  speed: z.number().min(0.1).max(100).describe("A material's digSeconds are divided by this"),
  durability: count.describe('The wear that it takes before it needs a repair'),
  damage: health.describe('What a swing takes from an enemy'),
  materials: list(idIn('materials'), 0, { emptyMeansAll: true }).describe('What it breaks; empty means everything'),
  repair: cost.describe('What a repair costs'),
  colour: colour.describe('The colour of its head'),
});

export type Tool = z.infer<typeof toolSchema>;
