import { z } from 'zod';
import { chance, count, idIn, seconds, tier } from '../../content/fields.ts';

export const excavatorUseSchema = z.strictObject({
  kind: z.literal('excavator').describe('A machine that digs a straight tunnel'),
  maxTier: tier.describe('The hardest material that it digs'),
  swathTiles: z.int().min(1).max(8).describe('How many tiles ahead it digs in one cycle'),
  cycleSeconds: seconds.describe('How long a cycle takes'),
  runCycles: count.default(8).describe("The cycles of one free run in the wick's light"),
  wakeChance: chance.default(0).describe('How likely each cycle is to wake an enemy'),
  fuel: idIn('items').describe('The item that it burns, for cycles that are not free'),
  cyclesPerFuel: count.describe('The cycles that one of that item gives'),
  maxFuel: count.describe('How many of that item it holds'),
});
