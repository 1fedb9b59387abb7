import { z } from 'zod';
import { id } from '../content/fields.ts';
import { PHASES, packCodec } from '../features/enemies/state.ts';
import { standRecordCodec } from '../features/lanterns/state.ts';
import { voteCodec } from '../features/ritual/state.ts';
import { tileAt } from '../hex/tile.ts';
import { MAX_COMPANIONS } from '../protocol/limits.ts';
import { fixedList, hubIndex, idOrNone, tileSchema, whole } from '../state/codecs.ts';

export const DEFAULT_CREW = 8;
export const MAX_CREW = 64;

/** The owner's choices. */
export const optionsSchema = z.strictObject({
  /** A key of the content's `balance.difficulty`. */
  difficulty: id,
  /** Null follows the difficulty: cave-ins are on in hard worlds only. */
  caveIns: z.boolean().nullable(),
  /** The most players online at once. */
  maxPlayers: z.int().min(1).max(MAX_CREW),
  companions: z.int().min(0).max(MAX_COMPANIONS),
});
/** The default is not in `optionsSchema`, where a request that left the field out would send the companions home. */
export const storedOptionsSchema = optionsSchema.extend({ companions: optionsSchema.shape.companions.default(0) });
export type WorldOptions = z.output<typeof optionsSchema>;

export function hasCaveIns({ caveIns, difficulty }: WorldOptions): boolean {
  return caveIns ?? difficulty === 'hard';
}

/** The world's state that is the same for the whole crew, and small. */
export const statusCodec = z.object({
  options: storedOptionsSchema.readonly().prefault({ difficulty: 'normal', caveIns: null, maxPlayers: DEFAULT_CREW }),
  phase: z.enum(PHASES).default('rest'),
  pressure: z.number().min(0).default(0),
  /** Counted only while cave-ins are on. */
  lives: whole,
  generation: whole.default(1),
  digFront: tileSchema.default(tileAt(0, 0)),
  /** The tick at which the Heart was lit, or zero. */
  wonAtTick: whole.default(0),
  vote: voteCodec.nullable().default(null),
  packs: fixedList(packCodec),
  /** The latest torches that are snuffed, wherever they are. */
  breaks: fixedList(tileSchema),
  /** The ids of the picks that the crew has bought. */
  picks: fixedList(id),
  /** The ids of the guardians whose lanterns are lit. */
  slainGuardians: fixedList(id),
  /** Each hub at which a stand was won, lost or called off. */
  standRecords: fixedList(standRecordCodec),
  /** The hubs that were lit without a stand. They offer no charm. */
  sideLanterns: fixedList(hubIndex),
  /** The id of this world's curse, or ''. */
  curse: idOrNone.default(''),
  /** How many curses the crew's wins have opened for their next world. */
  cursesOpen: whole.default(0),
});
export type Status = z.output<typeof statusCodec>;
