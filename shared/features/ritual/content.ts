import { z } from 'zod';
import { chance, cost, seconds } from '../../content/fields.ts';

export const ritualSchema = z.strictObject({
  offering: cost.describe('What a ritual costs'),
  voteSeconds: seconds.describe('How long the crew has to vote'),
  restoredShare: chance.describe('The share of the tunnels that fills with fresh rock'),
});
