import { z } from 'zod';
import { id, list } from '../../shared/content/fields.ts';
import { bandSchema, exoticSchema, levelSchema } from '../../shared/content/terrain-schema.ts';
import { Stance } from '../../shared/game/things.ts';
import { PHASES } from '../../shared/game/view.ts';
import { HEADINGS } from '../../shared/hex/plane.ts';
import { TILE_KEY_LIMIT, TILE_SIZE, WORLD_COLUMNS } from '../../shared/hex/tile.ts';
import { optionsSchema, tileSchema as tile } from '../../shared/protocol/actions.ts';
import { Use } from '../../shared/protocol/input.ts';
import { MAX_NAME_LENGTH } from '../../shared/protocol/limits.ts';

const whole = z.int().min(0);
const uint32 = whole.max(0xffffffff);
const side = whole.max(5);
const heading = whole.max(HEADINGS - 1);
const coordinate = z.number().refine((value) => Math.abs(value) <= WORLD_COLUMNS * TILE_SIZE);
const name = z.string().max(MAX_NAME_LENGTH);
const holder = z.array(z.tuple([id, z.int().min(1)]));
const deeds = z.object({ tilesDug: whole, kills: whole, falls: whole, revives: whole });

export const genesisRecord = z.object({
  generator: whole,
  seed: uint32,
  materialIds: list(id, 1),
  layers: list(bandSchema, 1),
  level: levelSchema,
  exotics: list(exoticSchema),
  secret: uint32,
});

export const playerRecord = z.object({
  id: whole.max(0xffff),
  name,
  x: coordinate,
  y: coordinate,
  facing: heading,
  use: z.enum(Use),
  hp: whole.max(0xffff),
  downTicks: whole,
  reviveTicks: whole,
  recallTicks: whole,
  bag: holder,
  picks: z.array(z.tuple([id, whole])),
  lastInputTick: whole,
  readyTick: whole,
  safeUntilTick: whole,
  reviver: z.int().min(-1),
  deeds,
});

export const graveRecord = z.object({ id: whole, tile, owner: whole, name, contents: holder });

export const extrasRecord = z.object({
  /** Tile, material index, HP and full HP. */
  marks: z.array(z.tuple([tile, whole.max(255), z.number().positive(), z.number().positive()])),
  fixtures: z.array(
    z.tuple([
      tile,
      z.discriminatedUnion('kind', [
        z.object({ kind: z.literal('wall'), item: id, hp: whole, root: id.or(z.literal('')) }),
        z.object({ kind: z.literal('excavator'), item: id, side, cycles: whole, blocked: z.boolean(), hopper: holder }),
        z.object({ kind: z.literal('torch'), item: id }),
        z.object({ kind: z.literal('spring') }),
        z.object({ kind: z.literal('gas') }),
      ]),
    ]),
  ),
});

export const coreRecord = z.object({
  tick: whole,
  nextId: whole,
  random: uint32,
  rituals: whole,
  /** What the other records hold in all, so that a missing one is noticed. */
  totals: z.object({ dug: whole, refilled: whole, marks: whole, players: whole, graves: whole, fixtures: whole }),
  status: z.object({
    options: optionsSchema,
    phase: z.enum(PHASES),
    pressure: z.number().min(0),
    lives: whole,
    generation: whole,
    digFront: tile,
    wonAtTick: whole,
    vote: z
      .object({
        proposer: whole,
        bias: z.number().min(-1).max(1),
        yes: z.array(whole),
        no: z.array(whole),
        untilTick: whole,
      })
      .nullable(),
  }),
  phaseTicks: z.number(),
  deeds,
  lanterns: z.array(whole.max(3)),
  stands: z.array(
    z.tuple([
      whole,
      z.object({
        progress: z.number().min(0).max(1),
        stalled: z.enum(['empty', 'smothered']).nullable(),
        ticks: whole,
        sent: z.number().min(0),
        guardianSlain: z.boolean(),
      }),
    ]),
  ),
  stash: holder,
  mined: holder,
  spent: holder,
  placed: holder,
  timers: z.array(z.tuple([tile, whole])),
  crew: z.array(playerRecord),
  /** Id, kind, HP, stance, from, to, side, since, until, stand, aim and charge left. */
  enemies: z.array(
    z.tuple([
      whole,
      id,
      whole,
      z.enum(Stance),
      tile,
      tile,
      side,
      whole,
      whole,
      z.int().min(-1),
      whole.max(TILE_KEY_LIMIT - 1),
      whole,
    ]),
  ),
  shots: z.array(
    z.object({
      id: whole,
      x: coordinate,
      y: coordinate,
      heading,
      unitsPerTick: whole.max(255),
      since: whole,
      hostile: z.boolean(),
      damage: whole,
      untilTick: whole,
      shooter: z.int().min(-1),
    }),
  ),
  horde: z.object({ kind: id, count: whole.max(500) }).nullable(),
});

export type PlayerRecord = z.infer<typeof playerRecord>;
export type CoreRecord = z.infer<typeof coreRecord>;
export type ExtrasRecord = z.infer<typeof extrasRecord>;
