import { z } from 'zod';
import { health } from '../../content/fields.ts';

export const foodUseSchema = z.strictObject({
  kind: z.literal('food').describe('Eaten, it heals'),
  heals: health.describe('The health that it gives back'),
});
