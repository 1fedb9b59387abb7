import { z } from 'zod';
import { fixedList, playerId, whole } from '../../state/codecs.ts';

/** Chooses the ritual: above zero is the deep one, and anything else the shallow one. */
export const depthBias = z.number().min(-1).max(1);

/** A proposed ritual. */
export const voteCodec = z
  .object({
    proposer: playerId,
    bias: depthBias,
    /** The rows that it fills, as they were when it was proposed. */
    fromRow: whole,
    toRow: whole,
    yes: fixedList(playerId),
    no: fixedList(playerId),
    /** How many players must vote for the ritual. */
    needed: whole.default(1),
    untilTick: whole,
  })
  .readonly();
export type Vote = z.output<typeof voteCodec>;
