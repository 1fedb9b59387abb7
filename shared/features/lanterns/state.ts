import { z } from 'zod';
import { whole } from '../../state/codecs.ts';

/** A lantern that is being kindled. */
export const standCodec = z.object({
  progress: z.number().min(0).max(1),
  /** Why it does not advance: nobody is in the hub, or too many of its enemies live. */
  stalled: z.enum(['empty', 'smothered']).nullable(),
});
export type Stand = z.output<typeof standCodec>;

export const serverStandCodec = standCodec.extend({
  /** Ticks for which it has advanced. */
  ticks: whole,
  /** How much of its wave, from 0 to 1, has been sent. */
  sent: z.number().min(0),
  guardianSlain: z.boolean(),
});
export type ServerStand = z.output<typeof serverStandCodec>;
