// The state of a stand (the fight for a lantern), and the record that it leaves.

import { z } from 'zod';
import { fixedList, hubIndex, playerId, tileSchema, whole } from '../../state/codecs.ts';

/** What lighting a lantern takes: holding it against a wave, clearing a nest, or cutting fallen rock to feed it. */
const SCENES = ['stand', 'nest', 'rockfall'] as const;
export type Scene = (typeof SCENES)[number];

/** A stand: the fight for a lantern that is being kindled. */
export const standCodec = z.object({
  scene: z.enum(SCENES).default('stand'),
  progress: z.number().min(0).max(1),
  /**
   * Why the stand is not advancing: the hub is `empty`, a surge's last enemies still live (`smothered`), or the next
   * surge is yet to come (`breather`).
   */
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
  /** Ticks for which the stand has advanced. */
  ticks: whole,
  /** Ticks for which no player has been in the hub. */
  emptyTicks: whole.default(0),
  /** Ticks with a player in the hub since one of the stand's enemies was last hurt. */
  stuckTicks: whole.default(0),
  /** The enemies of its wave, and how many of them have died. */
  waveSize: whole.default(0),
  slain: whole.default(0),
  /** The most players that have taken part at once. */
  crewSize: z.number().min(0).default(1),
  /** The players who are down in the cavern, and whose fall has already been charged to the flame. */
  down: fixedList(playerId),
  /** Whether anyone has gone down in it. A crew that then leaves it has lost. */
  hadDown: z.boolean().default(false),
  breatherUntilTick: whole.default(0),
  /** Once its heaps are gone, no rock falls before this tick. */
  rockfallTick: whole.default(0),
  guardianSlain: z.boolean().default(false),
});
export type ServerStand = z.output<typeof serverStandCodec>;

/**
 * Why a stand is called off: everyone `left`, no `pick` breaks its guardian's rock, or it is `stuck` with nothing to
 * hurt.
 */
const CALL_OFFS = ['left', 'pick', 'stuck'] as const;
export type CallOff = (typeof CALL_OFFS)[number];

export const standRecordCodec = z
  .object({
    hub: hubIndex,
    /** Zero until the stand is won. */
    stars: whole.max(3),
    losses: whole,
    /** Why the last try was called off, if it was. */
    calledOff: z.enum(CALL_OFFS).nullable(),
  })
  .readonly();
export type StandRecord = z.output<typeof standRecordCodec>;
