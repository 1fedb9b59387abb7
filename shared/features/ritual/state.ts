import { z } from 'zod';
import { playerId, whole } from '../../state/codecs.ts';

/** From -1, shallow tiles first, to 1, deep ones first. */
export const depthBias = z.number().min(-1).max(1);

/** A proposed ritual. */
export const voteCodec = z.object({
  proposer: playerId,
  bias: depthBias,
  yes: z.array(playerId),
  no: z.array(playerId),
  untilTick: whole,
});
