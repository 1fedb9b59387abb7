import { z } from 'zod';
import { TILE_SIZE } from '../../hex/tile.ts';
import { counts, type Frozen, playerId, playerName, tileSchema, whole } from '../../state/codecs.ts';

/** How near a crewmate stays to revive a player. */
export const REVIVE_RANGE = 2 * TILE_SIZE;
/** Once a player has this many gravestones, their next takes over the contents of their oldest. */
export const MAX_GRAVESTONES_PER_PLAYER = 30;

export const gravestoneCodec = z.object({
  id: whole,
  tile: tileSchema,
  /** The fallen player's id and name. */
  owner: playerId,
  name: playerName,
});
export type Gravestone = z.output<typeof gravestoneCodec>;

export const serverGravestoneCodec = gravestoneCodec.extend({ contents: counts });
export type ServerGravestone = Frozen<z.output<typeof serverGravestoneCodec>>;
