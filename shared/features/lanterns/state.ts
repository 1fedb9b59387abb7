import { z } from 'zod';
import { fixedList, hubIndex, playerId, tileSchema, whole } from '../../state/codecs.ts';

/** What lighting a lantern takes: holding it against a wave, clearing a nest, or cutting fallen rock to feed it. */
const SCENES = ['stand', 'nest', 'rockfall'] as const;
export type Scene = (typeof SCENES)[number];

/** A lantern that is being kindled. */
export const standCodec = z.object({
  scene: z.enum(SCENES).default('stand'),
  progress: z.number().min(0).max(1),
  /** Why it does not advance: nobody is in the hub, it waits for the last of a surge to die, or the next is yet to come. */
  stalled: z.enum(['empty', 'smothered', 'breather']).nullable(),
  /** Which of its surges is coming, counted from 1. */
  surge: whole.default(1),
  surges: whole.default(1),
  /** The crew's life in a stand, from 1 down to 0, at which it is lost. */
  flame: z.number().min(0).max(1).default(1),
  /** The middle tile of each heap of fallen rock. Cutting one loose feeds the flame. */
  heaps: fixedList(tileSchema),
  /** Places in the cavern that must all be in the wick's light before its guardian can be hurt. */
  braziers: fixedList(z.object({ tile: tileSchema, isLit: z.boolean() }).readonly()),
});
export type Stand = z.output<typeof standCodec>;

export const serverStandCodec = standCodec.extend({
  /** Ticks for which it has advanced. */
  ticks: whole,
  /** Ticks for which nobody has held it. */
  emptyTicks: whole.default(0),
  /** Ticks for which it has been held since one of its enemies was last hurt. */
  stuckTicks: whole.default(0),
  /** The enemies of its wave, and how many of them have died. */
  waveSize: whole.default(0),
  slain: whole.default(0),
  /** The most players that have held it at once. */
  crewSize: whole.default(1),
  /** Those who are down in its cavern, and have cost their share of the flame. */
  down: fixedList(playerId),
  breatherUntilTick: whole.default(0),
  /** Once its heaps are gone, no rock falls before this tick. */
  rockfallTick: whole.default(0),
  guardianSlain: z.boolean().default(false),
});
export type ServerStand = z.output<typeof serverStandCodec>;

/** Why a stand could not be won: nobody held it, no pick breaks its guardian's rock, or nothing could be hurt. */
const CALL_OFFS = ['left', 'pick', 'stuck'] as const;
export type CallOff = (typeof CALL_OFFS)[number];

export const standRecordCodec = z
  .object({
    hub: hubIndex,
    /** Zero until it is won. */
    stars: whole.max(3),
    losses: whole,
    /** Why the last try was called off, if it was. */
    calledOff: z.enum(CALL_OFFS).nullable(),
  })
  .readonly();
export type StandRecord = z.output<typeof standRecordCodec>;
