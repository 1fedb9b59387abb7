import { z } from 'zod';
import { count, idIn, seconds, tier } from '../../content/fields.ts';

export const excavatorUseSchema = z.strictObject({
  kind: z.literal('excavator').describe('A machine that digs a straight tunnel'),
  maxTier: tier.describe('The hardest material that it digs'),
  swathTiles: z.int().min(1).max(8).describe('How many tiles ahead it digs in one cycle'),
  cycleSeconds: seconds.describe('How long a cycle takes'),
  fuel: idIn('items').describe('The item that it burns'),
  cyclesPerFuel: count.describe('The cycles that one of that item gives'),
  maxFuel: count.describe('How many of that item it holds'),
});
