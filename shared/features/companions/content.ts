import { z } from 'zod';
import { chance } from '../../content/fields.ts';

export const companionBalanceSchema = z.strictObject({
  weight: chance.describe(
    "The share of a person that a companion counts as, for a wave's size and a guardian's health",
  ),
});
