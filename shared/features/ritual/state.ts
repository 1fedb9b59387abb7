import { z } from 'zod';
import { fixedList, playerId, whole } from '../../state/codecs.ts';

/** Above zero is the deep ritual, and else the shallow one. */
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
    /** How many must vote for it. */
    needed: whole.default(1),
    untilTick: whole,
  })
  .readonly();
export type Vote = z.output<typeof voteCodec>;
