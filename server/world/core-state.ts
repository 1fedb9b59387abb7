import { z } from 'zod';
import { id } from '../../shared/content/fields.ts';
import { serverPieceCodec } from '../../shared/features/cutting/state.ts';
import { serverStandCodec } from '../../shared/features/lanterns/state.ts';
import { serverShotCodec } from '../../shared/features/shots/state.ts';
import { fuseCodec } from '../../shared/features/twists/state.ts';
import { crewRecordCodec, deedsCodec, playerCodec } from '../../shared/game/player.ts';
import { statusCodec } from '../../shared/game/status.ts';
import { counts, hubIndex, mapById, mapOf, tileSchema, uint32, whole } from '../../shared/state/codecs.ts';
import { Random } from '../../shared/worldgen/random.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';

const random = z.codec(uint32, z.instanceof(Random), {
  decode: (state) => new Random(state),
  encode: ({ state }) => state,
});

const lanterns = z.codec(z.array(z.enum(Lantern)), z.instanceof(Uint8Array), {
  decode: (states) => Uint8Array.from(states),
  encode: (states) => [...states] as (typeof Lantern)[keyof typeof Lantern][],
});

/** The part of a World that is small and changes from second to second, and so is saved whole each time. */
export const coreStateCodec = z.object({
  tick: whole.default(0),
  /** The next id for an enemy, a transient or a gravestone. */
  nextId: whole.default(1),
  random,
  status: statusCodec,
  /** The players who are online. */
  crew: mapById(playerCodec).prefault([]),
  deeds: deedsCodec,
  stash: counts,
  /** Every item that ever entered the game, left it, or stands as a fixture. The rest is what inventories hold. */
  ledger: z.object({ mined: counts, spent: counts, placed: counts }).prefault({}),
  /** The tick at which each tile needs attention: a running excavator, a healing wall, gas, a stump. */
  timers: mapOf(tileSchema, whole).prefault([]),
  /** Ticks left of the director's phase. Depth, crew and noise run the build-up down faster. */
  phaseTicks: z.number(),
  shots: mapById(serverShotCodec).prefault([]),
  pieces: mapById(serverPieceCodec).prefault([]),
  fuses: mapById(fuseCodec).prefault([]),
  /** By item: the HP that walls had lost when they were taken up. The next wall to be built starts with that damage. */
  wallDamage: mapOf(id, whole).prefault([]),
  /** The crew's record as it stood at the win. */
  record: crewRecordCodec.nullable().default(null),
  /** The tick at which each lantern was lit, for the replay of a win. */
  litAtTick: mapOf(hubIndex, whole).prefault([]),
  lanterns,
  stands: mapOf(hubIndex, serverStandCodec).prefault([]),
});

export type CoreState = z.output<typeof coreStateCodec>;
