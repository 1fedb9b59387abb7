import { z } from 'zod';
import { chance, cost, seconds } from '../../content/fields.ts';

export const ritualSchema = z.strictObject({
  offering: cost.describe('What a ritual costs'),
  voteSeconds: seconds.describe('How long the crew has to vote'),
  restoredShare: chance.describe(
    "The share of the tunnels' depth that fills with fresh rock, from the top or from the bottom",
  ),
  deepPotency: z.int().min(1).max(10).default(2).describe('How many rituals a deep one counts as, toward exotic ore'),
});
