import { z } from 'zod';
import { chance, cost, factor, idIn, list, row, seconds, tiles } from '../../content/fields.ts';

const stand = {
  fuel: cost.describe('What kindling it costs'),
  standSeconds: seconds.describe('The least time for which the crew must hold the cavern'),
  waveSize: z.int().min(0).max(500).describe('The enemies that come during the stand, for one player on normal'),
  surges: z.int().min(1).max(10).default(1).describe('The wave comes in this many parts, with a breather after each'),
  drain: factor.default(1).describe('Multiplies what its enemies take from the flame. A long stand needs less'),
};

const depthSchema = z.strictObject({
  fromRow: row.describe('It holds for lanterns from this row down to the next entry'),
  ...stand,
  guardian: idIn('enemies').optional().describe('An enemy that must die before the first of these lanterns lights'),
  reward: cost.describe('What each player who held the cavern gets'),
});

export const lanternsSchema = z.strictObject({
  byDepth: list(depthSchema, 1, { keyedBy: 'fromRow', orderedBy: 'fromRow' }).describe(
    'Every lantern but the Heart. The first of each band takes a stand, and so does one with a guardian',
  ),
  heart: z
    .strictObject({ ...stand, guardian: idIn('enemies').describe('The enemy that must die before it lights') })
    .describe('The deepest lantern, which wins the game'),
});

export const standBalanceSchema = z.strictObject({
  drainSeconds: seconds.describe("How long one enemy of size 1 in the cavern takes to drain a lone player's flame"),
  woundDrain: chance.describe("The share of a lone player's flame that losing a full bar of health costs"),
  downDrain: chance.describe("The share of a lone player's flame that going down costs"),
  loneRelief: chance.describe(
    "The share of the enemies' drain that a lone player is spared. Two are spared half as much",
  ),
  heapFeed: chance.describe('The share of the flame that cutting a fallen heap loose gives back'),
  tileFeed: chance.describe('The share that each tile of any other cut in the cavern gives, up to that of a heap'),
  heaps: z.int().min(1).max(12).describe('How many heaps lie in the cavern after a rockfall'),
  rockfallSeconds: seconds.describe(
    'How soon rock falls again once every heap is gone. It also falls before each surge',
  ),
  brightFlame: chance.describe('From this share up, the flame burns the enemies near it'),
  burnTiles: tiles.describe('How far a bright flame burns'),
  burnBlows: factor.describe("What it deals each second, in blows of the crew's best pick"),
  twoStars: chance.describe('The flame that must be left for two stars'),
  threeStars: chance.describe('The flame that must be left for three stars'),
  retryShare: chance.describe(
    'Each loss at a lantern multiplies its wave, its drain and the strength of its guardian by this',
  ),
  leastRetryShare: z.number().min(0.05).max(1).describe('No number of losses makes a stand smaller than this share'),
  nestShare: chance.describe("The share of a stand's wave that nests at a lantern which has no stand"),
});
