import { z } from 'zod';
import { factor, seconds } from '../../content/fields.ts';

/** The largest piece that any charm lets a player cut loose. It keeps the search after each dig short. */
export const PIECE_TILES_LIMIT = 217;

export const cuttingSchema = z.strictObject({
  maxPieceTiles: z.int().min(1).max(PIECE_TILES_LIMIT).describe('The largest piece that comes loose'),
  shudderSeconds: seconds.describe('From coming loose to shattering'),
  oreFactor: factor.describe('Multiplies the ore in a piece'),
  lodeBonus: factor.describe('The share that each further lode in a piece adds to its ore'),
  damageFactor: factor.describe("A shattering piece strikes enemies beside it for this many of its cutter's blows"),
  noisePerLode: factor.describe(
    'Each lode in a piece is as loud as this many dug tiles, which brings the next wave nearer',
  ),
});
