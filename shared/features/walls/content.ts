import { z } from 'zod';
import { cost, health } from '../../content/fields.ts';

export const wallUseSchema = z.strictObject({
  kind: z.literal('wall').describe('Set on a tile, it stops enemies and lets the crew through'),
  hp: health.describe('The damage that breaks it'),
  repair: cost.describe('What a repair costs'),
});

export const rootUseSchema = z.strictObject({
  kind: z.literal('root').describe('Planted in a wall, it makes the wall mend itself'),
});
