import { z } from 'zod';
import { cost, count, factor, idIn, seconds, tiles } from '../../content/fields.ts';

export const wickSchema = z.strictObject({
  torch: idIn('items').describe('The torch that diggers and excavators set by themselves'),
  fuel: cost.describe('What each such torch costs, when the digger carries none'),
  spareShare: factor.describe('A flame carries as far as the next cavern, and this share further'),
  minCarrySteps: count.describe('Every flame carries at least this far'),
  mendPerSecond: z.int().min(0).max(1000).describe("Health regained in the wick's light"),
  lampSeconds: seconds.describe('How long a lamp lasts in the dark before it shrinks'),
  darkHarm: factor.describe('Multiplies the damage that a player takes in the dark'),
  sightTiles: z
    .strictObject({
      lit: tiles.describe("In the wick's light"),
      lamp: tiles.describe('In the dark, while the lamp lasts'),
      dim: tiles.describe('In the dark, once the lamp has shrunk'),
    })
    .describe('From how far lodes and finds glint'),
});
