import { z } from 'zod';
import { fixedList, tileSchema, whole } from '../../state/codecs.ts';

/** A lantern that is being kindled. */
export const standCodec = z.object({
  progress: z.number().min(0).max(1),
  /** Why it does not advance: nobody is in the hub, it waits for the last of a surge to die, or the next is yet to come. */
  stalled: z.enum(['empty', 'smothered', 'breather']).nullable(),
  /** Which of its surges is coming, counted from 1. */
  surge: whole.default(1),
  surges: whole.default(1),
  /** What the enemies have left of the lantern, from 1 down to 0, at which the stand is lost. */
  flame: z.number().min(0).max(1).default(1),
  /** Places in the cavern that must all be in the wick's light before its guardian can be hurt. */
  braziers: fixedList(z.object({ tile: tileSchema, isLit: z.boolean() }).readonly()),
});
export type Stand = z.output<typeof standCodec>;

export const serverStandCodec = standCodec.extend({
  /** Ticks for which it has advanced. */
  ticks: whole,
  /** Ticks for which nobody has held it. */
  emptyTicks: whole.default(0),
  /** The enemies of its wave, and how many of them have died. */
  waveSize: whole.default(0),
  slain: whole.default(0),
  breatherUntilTick: whole.default(0),
  guardianSlain: z.boolean().default(false),
});
export type ServerStand = z.output<typeof serverStandCodec>;
