import { z } from 'zod';
import { id, list } from '../../shared/content/fields.ts';
import { bandSchema, exoticSchema, levelSchema } from '../../shared/content/terrain-schema.ts';
import { serverEnemyCodec } from '../../shared/features/enemies/state.ts';
import { fixtureCodec } from '../../shared/game/fixtures.ts';
import { tileSchema, uint32, whole } from '../../shared/state/codecs.ts';
import { coreStateCodec } from '../world/core-state.ts';
import type { World } from '../world/world.ts';

/* The shapes of the JSON records. Those of players, gravestones and fixtures are their own codecs. */

export const genesisRecord = z.object({
  generator: whole,
  seed: uint32,
  materialIds: list(id, 1),
  layers: list(bandSchema, 1),
  level: levelSchema,
  exotics: list(exoticSchema),
  secret: z.string().max(256),
});

export const extrasRecord = z.object({
  /** Tile, material index, HP and full HP. */
  marks: z.array(z.tuple([tileSchema, whole.max(255), z.number().positive(), z.number().positive()])),
  fixtures: z.array(z.tuple([tileSchema, fixtureCodec])),
});

/** The totals of what the other records hold, so that a missing record is noticed. */
const totals = z.object({ dug: whole, refilled: whole, marks: whole, players: whole, graves: whole, fixtures: whole });
export type Totals = z.output<typeof totals>;

export const coreRecord = coreStateCodec.extend({
  enemies: z.array(serverEnemyCodec),
  rituals: whole,
  totals,
  /** The crew's progress in one line, so that the list of worlds need not load any. */
  progress: z.string().max(1000).default(''),
});

export function totalsOf({ terrain, refilled, players, graves, fixtures }: World): Totals {
  return {
    dug: terrain.dug.size,
    refilled: refilled.size,
    marks: terrain.marks.size,
    players: players.size,
    graves: graves.size,
    fixtures: fixtures.size,
  };
}
