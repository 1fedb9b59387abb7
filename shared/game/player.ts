import { z } from 'zod';
import { id } from '../content/fields.ts';
import { ERRANDS } from '../features/companions/state.ts';
import { blowCodec } from '../features/health/blows.ts';
import { NO_TILE } from '../hex/tile.ts';
import { STILL, Use } from '../protocol/input.ts';
import {
  coordinate,
  counts,
  fixedList,
  heading,
  hubIndex,
  idOrNone,
  NOBODY,
  playerId,
  playerName,
  playerOrNobody,
  tileOrNone,
  whole,
} from '../state/codecs.ts';

/** A player's light: `lit` by the wick, in the dark with a full `lamp`, or `dim` once the lamp has shrunk. */
const LIGHTS = ['lit', 'lamp', 'dim'] as const;

/** What a player, or the whole crew, has done in this world. */
export const deedsCodec = z
  .object({
    tilesDug: whole.default(0),
    /** Only cuts that paid ore count. */
    cuts: whole.default(0),
    kills: whole.default(0),
    downs: whole.default(0),
    falls: whole.default(0),
    revives: whole.default(0),
    /** Snuffed torches that were lit again. */
    relights: whole.default(0),
  })
  .prefault({});

/** A player's position, facing and use. It changes many times a second, so `packing.ts` packs it by hand. */
export const poseCodec = z.object({
  x: coordinate.default(0),
  y: coordinate.default(0),
  facing: heading.default(16),
  /** Whether the player is swinging, shooting or neither. */
  use: z.enum(Use).default(Use.none),
});

/** What the whole crew is sent of a player. */
export const crewmateFields = z.object({
  name: playerName.default(''),
  /** A companion is played by the server. It has no socket and is not a member. */
  isCompanion: z.boolean().default(false),
  /** What a companion has said that it is about to do. */
  errand: z.enum(ERRANDS).default('follow'),
  /** The id of their best pick that is not worn out, or '' for none. */
  tool: idOrNone.default(''),
  /** The id of the item that they have chosen to hold, or '' for the pick. */
  held: idOrNone.default(''),
  /** Zero means down. */
  hp: whole.max(0xffff).default(0),
  /**
   * The player is not watching their screen, so nothing hurts or hunts them, and they do not count toward the crew's
   * size.
   */
  isAway: z.boolean().default(false),
  /** While down: ticks until they fall. */
  downTicks: whole.default(0),
  /** While a crewmate revives them: ticks until they stand. Else zero. */
  reviveTicks: whole.default(0),
  /** While they recall: ticks until they are at camp. Else zero. */
  recallTicks: whole.default(0),
  /** The id of the food that they are eating, or ''. */
  meal: idOrNone.default(''),
  light: z.enum(LIGHTS).default('lit'),
  /** Away from the wick: the tick at which their lamp shrinks. Else zero. */
  lampUntilTick: whole.default(0),
  /** Ids of charms. */
  worn: fixedList(id),
  strengthened: fixedList(id),
});

/** What a player alone is sent of themselves. */
export const ownFields = z.object({
  bag: counts,
  /** The durability left in each pick that they own, by tool id. */
  picks: counts,
  /** Whether the player places a torch automatically just before leaving the light. */
  laysWick: z.boolean().default(true),
  /** How many steps further the wick's flame would carry from where they stand. Zero in the dark. */
  flameSteps: whole.default(0),
  /** The first tick at which they can eat again. */
  hungryTick: whole.default(0),
  /** All their charms, and the hubs at whose lanterns they have drafted. */
  charms: fixedList(id),
  drafted: fixedList(hubIndex),
  /** The hubs whose drafts were waiting when they arrived late. */
  missed: fixedList(hubIndex),
  /** Until this tick, one who arrived late may go straight to a crewmate. */
  catchUpUntilTick: whole.default(0),
  /** Whether the player has chosen to take half damage. Crewmates are not told. */
  halvesHarm: z.boolean().default(false),
  /** A companion comes whenever they are the world's only person. */
  wantsCompanion: z.boolean().default(false),
});

export const crewmateCodec = z.object({ id: playerId, ...poseCodec.shape, ...crewmateFields.shape });
export const selfCodec = crewmateCodec.extend(ownFields.shape);

export const playerCodec = selfCodec.extend({
  lastInputTick: whole.default(0),
  /** Ticks from the one that the player's screen showed to the one in which that input ran. Zero without a network. */
  lagTicks: whole.default(0),
  /** The blows that have landed near the player and are yet to be judged, the oldest first. */
  blows: z.array(blowCodec).default(() => []),
  /** When they last joined, or sent an input or an action. */
  actedTick: whole.default(0),
  /** The way that they last walked, by which enemies aim ahead of them. */
  move: whole.max(STILL).default(STILL),
  /** The tile for which `light` was worked out. */
  lightTile: tileOrNone.default(NO_TILE),
  /** While they eat: the tick at which the meal heals. */
  mealTick: whole.default(0),
  /** The first tick at which they can strike or shoot again. */
  readyTick: whole.default(0),
  /** The first tick at which a torch can flare for them again, or a wall slam. */
  powerTick: whole.default(0),
  /** No hit lands on them before this tick. */
  safeUntilTick: whole.default(0),
  /** While they are down: whoever is reviving them. */
  reviver: playerOrNobody.default(NOBODY),
  deeds: deedsCodec,
});

/** A player as the whole crew sees them. */
export type Crewmate = z.output<typeof crewmateCodec>;
/** A player as they see themselves. */
export type Self = z.output<typeof selfCodec>;
/** A player as the server knows them. */
export type Player = z.output<typeof playerCodec>;

/** The whole crew's totals, for the victory screen. */
export const crewRecordCodec = deedsCodec.unwrap().extend({
  ticks: whole,
  lanternsLit: whole,
  players: z.array(deedsCodec.unwrap().extend({ name: playerName })),
  /** The names of the companions that helped. They are not among the `players`. */
  companions: z.array(playerName).default(() => []),
});
export type CrewRecord = z.output<typeof crewRecordCodec>;
