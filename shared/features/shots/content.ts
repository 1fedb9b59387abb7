import { z } from 'zod';
import { health, idIn, seconds, tilesPerSecond } from '../../content/fields.ts';

export const rangedUseSchema = z.strictObject({
  kind: z.literal('ranged').describe('A weapon that shoots'),
  ammo: idIn('items').describe('Each shot uses one of this item'),
  damage: health.describe('What a hit takes from an enemy'),
  reloadSeconds: seconds.describe('The time between shots'),
  tilesPerSecond: tilesPerSecond.describe('The speed of a shot'),
  rangeTiles: z.number().min(1).max(16).describe('How far a shot flies'),
});
