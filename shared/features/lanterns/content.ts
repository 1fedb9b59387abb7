import { z } from 'zod';
import { cost, idIn, list, row, seconds } from '../../content/fields.ts';

const stand = {
  fuel: cost.describe('What kindling it costs'),
  standSeconds: seconds.describe('The least time for which the crew must hold the cavern'),
  waveSize: z.int().min(0).max(500).describe('The enemies that come during the stand, for one player on normal'),
  surges: z.int().min(1).max(10).default(1).describe('The wave comes in this many parts, with a breather after each'),
};

const depthSchema = z.strictObject({
  fromRow: row.describe('It holds for lanterns from this row down to the next entry'),
  ...stand,
  guardian: idIn('enemies').optional().describe('An enemy that must die before the first of these lanterns lights'),
  reward: cost.describe('What each player who held the cavern gets'),
});

export const lanternsSchema = z.strictObject({
  byDepth: list(depthSchema, 1, { keyedBy: 'fromRow', orderedBy: 'fromRow' }).describe('Every lantern but the Heart'),
  heart: z
    .strictObject({ ...stand, guardian: idIn('enemies').describe('The enemy that must die before it lights') })
    .describe('The deepest lantern, which wins the game'),
});
